"""Documents from files, folders, standard input and URLs."""

from cg_neo4j.sources.inputs import FORMATS, documents, uploaded
from cg_neo4j.sources.origin import Item

__all__ = ["FORMATS", "Item", "documents", "uploaded"]
