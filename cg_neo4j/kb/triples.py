"""What each triple of a dump means for the knowledge base."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from cg_neo4j.formats.dumps import DumpTriple
from cg_neo4j.formats.literals import datum
from cg_neo4j.linking.names import MAX_NAME_CHARACTERS, keys_of, name_in
from cg_neo4j.store.kb import Batch

_RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
_RDFS = "http://www.w3.org/2000/01/rdf-schema#"
_OWL = "http://www.w3.org/2002/07/owl#"
_SKOS = "http://www.w3.org/2004/02/skos/core#"
_DBO = "http://dbpedia.org/ontology/"
_FOAF = "http://xmlns.com/foaf/0.1/"
_DCT = "http://purl.org/dc/terms/"
_SCHEMAS = ("http://schema.org/", "https://schema.org/")

_ALIASES = {
    *(f"{_SKOS}{name}" for name in ("altLabel", "hiddenLabel")),
    *(f"{_DBO}{name}" for name in ("alias", "abbreviation", "demonym")),
    *(f"{schema}{name}" for schema in _SCHEMAS for name in ("name", "alternateName")),
    f"{_FOAF}name",
    f"{_DCT}title",
    "http://purl.org/dc/elements/1.1/title",
    "http://www.geneontology.org/formats/oboInOwl#hasExactSynonym",
}
_ROLES = {f"{_RDFS}label": "label", f"{_SKOS}prefLabel": "label"} | dict.fromkeys(_ALIASES, "alias")
_EDGES = {
    f"{_RDF}type": "IS_A",
    f"{_RDFS}subClassOf": "SUBCLASS_OF",
    f"{_DCT}subject": "IN_CATEGORY",
    f"{_DBO}wikiPageRedirects": "REDIRECTS_TO",
    f"{_DBO}wikiPageDisambiguates": "REDIRECTS_TO",
    **dict.fromkeys((f"{_OWL}sameAs", f"{_OWL}differentFrom", f"{_RDFS}seeAlso"), "RELATED"),
}
# Their objects are web pages and pictures, which no phrase names.
_PAGES = {
    *(f"{_FOAF}{name}" for name in ("homepage", "page", "depiction", "isPrimaryTopicOf", "mbox")),
    *(f"{_DBO}{name}" for name in ("thumbnail", "wikiPageExternalLink")),
    *(f"{schema}{name}" for schema in _SCHEMAS for name in ("url", "image")),
    f"{_RDFS}isDefinedBy",
    "http://dbpedia.org/property/wikiPageUsesTemplate",
    "http://www.w3.org/ns/prov#wasDerivedFrom",
}
# Their literals describe a page or an ontology, and not a thing. Each is the start of an IRI.
_REMARKS = (_RDFS, _OWL, f"{_DBO}wikiPage", f"{_DBO}abstract")
# An index key holds about 8 kB, and a character takes up to four bytes.
_MAX_IRI_CHARACTERS = 2_000
_MAX_LITERAL_KEY_BYTES = 8_000
_MAX_LITERAL_CHARACTERS = 1_000


def batch_of(triples: Iterable[DumpTriple], dump: str) -> Batch:
    """Sort triples into names, edges and literals. Those that the base has no use for are left out.

    `dump` identifies their file, within which a blank node's name holds.
    """
    names: list[dict[str, Any]] = []
    edges: defaultdict[str, list[tuple[str, str, str]]] = defaultdict(list)
    literals: list[dict[str, Any]] = []
    for triple in dict.fromkeys(triples):
        subject, predicate, value, language, _ = triple
        if max(len(subject), len(predicate)) > _MAX_IRI_CHARACTERS:
            continue
        if language is not None:
            role = _ROLES.get(predicate)
            if role and not subject.startswith("_:"):
                names += stored_name(_stored(subject, dump), value, role, language)
            else:
                literals += _literal(triple, dump)
        elif predicate not in _PAGES and len(value) <= _MAX_IRI_CHARACTERS:
            is_axiom = predicate.startswith((_RDFS, _OWL))
            kind = _EDGES.get(predicate, "AXIOM" if is_axiom else "RELATED")
            edges[kind].append((_stored(subject, dump), predicate, _stored(value, dump)))
    return Batch(names, edges, literals)


def _literal(triple: DumpTriple, dump: str) -> list[dict[str, Any]]:
    """A literal's resource and its stored properties, unless the base has no use for it."""
    subject, predicate, text, language, datatype = triple
    if predicate in _PAGES or predicate.startswith(_REMARKS):
        return []
    if not text.strip() or len(text) > _MAX_LITERAL_CHARACTERS:
        return []
    if len(f"{predicate}{text}".encode()) > _MAX_LITERAL_KEY_BYTES:
        return []
    stated = {"property": predicate, "datatype": datatype, "language": _foreign(language or "")}
    own = datum(text, datatype)._asdict() | {name: each for name, each in stated.items() if each}
    return [{"iri": _stored(subject, dump), "literal": own | {"dump": dump}}]


def spelled_names(iris: Iterable[str]) -> list[dict[str, Any]]:
    """The names that these IRIs spell."""
    return [name for iri in iris for name in stored_name(iri, name_in(iri) or "", "iri", "")]


def stored_name(iri: str, text: str, role: str, language: str) -> list[dict[str, Any]]:
    """A name's stored properties, unless the text cannot be a name."""
    text = " ".join(text.split())
    if not 0 < len(text) <= MAX_NAME_CHARACTERS:
        return []
    name = {"iri": iri, "text": text, "role": role, "language": _foreign(language)}
    return [name | keys_of(text)._asdict()]


def _foreign(language: str) -> str | None:
    return None if language.partition("-")[0] in ("", "en", "mul") else language


def _stored(iri: str, dump: str) -> str:
    return f"{iri}-{dump}" if iri.startswith("_:") else iri
