"""A user's own entity types and relations, learned from examples on top of the frozen reader."""

#: Raised whenever the same examples would give another schema.
VERSION = "1"
