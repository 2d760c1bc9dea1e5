"""The workbench: a JSON API over `Memory`, and the page that uses it."""
