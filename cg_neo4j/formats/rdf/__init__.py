"""Linked data: the memory as RDF, with its vocabulary and SHACL shapes."""

from cg_neo4j.formats.rdf.names import DEFAULT_BASE
from cg_neo4j.formats.rdf.writer import FORMATS, VIEWS, shapes, vocabulary, write

__all__ = ["DEFAULT_BASE", "FORMATS", "VIEWS", "shapes", "vocabulary", "write"]
