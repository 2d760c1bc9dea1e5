"""The `cgneo` command: options and printing, and no logic."""
