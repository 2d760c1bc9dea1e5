"""Makes the reader's networks. docs/methods/reader.md has the command, the data and the recipe."""
