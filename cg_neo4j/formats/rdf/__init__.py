"""Linked data: the memory as RDF, with its vocabulary and SHACL shapes."""

from cg_neo4j.formats.rdf.mapping import pairs_in
from cg_neo4j.formats.rdf.names import DEFAULT_BASE
from cg_neo4j.formats.rdf.ontology import TaughtNames
from cg_neo4j.formats.rdf.writer import FORMATS, VIEWS, in_rdflib, quads, shapes, vocabulary, write

__all__ = [
    "DEFAULT_BASE",
    "FORMATS",
    "VIEWS",
    "TaughtNames",
    "in_rdflib",
    "pairs_in",
    "quads",
    "shapes",
    "vocabulary",
    "write",
]
