"""IRIs and literals that are valid whatever text they are made from."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote

from pyoxigraph import Literal, NamedNode

from cg_neo4j.errors import UsageError
from cg_neo4j.graph.readings import Link, Term
from cg_neo4j.graph.units import DBPEDIA_DATATYPES

Triple = tuple[NamedNode, NamedNode, NamedNode | Literal]
Named = tuple[str, str]
"""The word "type" or "property", and a name."""

DEFAULT_BASE = "urn:cgneo:data/"
PREFIXES = {
    "cg": "urn:cgneo:vocabulary#",
    "dbo": "http://dbpedia.org/ontology/",
    "dcterms": "http://purl.org/dc/terms/",
    "itsrdf": "http://www.w3.org/2005/11/its/rdf#",
    "nif": "http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "wdt": "http://www.wikidata.org/prop/direct/",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
# Turtle is written without these. Parsers stumble on the escapes that dbr: names would need.
KNOWN_PREFIXES = PREFIXES | {
    "dbp": "http://dbpedia.org/property/",
    "dbr": "http://dbpedia.org/resource/",
    "dbt": DBPEDIA_DATATYPES,
    "foaf": "http://xmlns.com/foaf/0.1/",
    "schema": "https://schema.org/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
}
_SURROGATE = re.compile("[\ud800-\udfff]")
_ARTICLE = re.compile(r"(an?|the)\s+", re.IGNORECASE)


class Namespace:
    """A vocabulary, whose attributes are its terms."""

    def __init__(self, prefix: str):
        self._iri = PREFIXES[prefix]

    def __getattr__(self, name: str) -> NamedNode:
        term = self.__dict__[name] = NamedNode(self._iri + name)
        return term

    def __contains__(self, iri: NamedNode) -> bool:
        return iri.value.startswith(self._iri)


CG, DBO, DCTERMS, ITS, NIF = map(Namespace, ("cg", "dbo", "dcterms", "itsrdf", "nif"))
OWL, PROV, RDF, RDFS, XSD = map(Namespace, ("owl", "prov", "rdf", "rdfs", "xsd"))


class OntologyTerm(NamedTuple):
    """A class, or a property. That is `inverse` if it runs from our object to our subject."""

    iri: NamedNode
    inverse: bool = False


class Base:
    """The user's base IRI, and the IRIs under it. They depend on ids and keys alone.

    `mapped` has the user's own IRIs for types and properties.
    """

    def __init__(self, base: str, mapped: Mapping[Named, OntologyTerm] | None = None):
        self.mapped = mapped or {}
        self.start = base if base.endswith(("/", "#", ":")) else f"{base}/"
        try:
            NamedNode(base)
            self.iri("term", "x")
        except ValueError as error:
            remedy = "Give an absolute IRI, such as https://example.org/graphs/."
            raise UsageError(f"the base {base!r} is not valid: {error}", remedy=remedy) from error
        # An IRI has one fragment at most, so under a base with one, parts follow a slash.
        self.mark = "/" if "#" in base else "#"
        self.ontology = NamedNode(f"{self.start}ontology")

    def iri(self, kind: str, key: str) -> NamedNode:
        return NamedNode(f"{self.start}{kind}/{_segment(key)}")

    def part(self, whole: NamedNode, name: str) -> NamedNode:
        return NamedNode(f"{whole.value}{self.mark}{name}")


@lru_cache(maxsize=4096)
def _segment(key: str) -> str:
    """One path segment for each key, and never one that a parser would resolve, such as ".."."""
    escaped = quote(key, safe=" ", errors="surrogatepass").replace("_", "%5F").replace(" ", "_")
    return escaped if escaped.strip(".") else f"{escaped}@"


@lru_cache(maxsize=4096)
def external(address: str) -> NamedNode | None:
    """An address as an IRI, with no password. None if it is not absolute, or names a local file."""
    if not re.match(r"(?!file:)[a-z][a-z0-9+.-]+:", address, re.IGNORECASE):
        return None
    address = re.sub(r"\A([^/]*//)[^/?#]*@", r"\1", address)
    before, mark, fragment = re.sub("%(?![0-9A-Fa-f]{2})", "%25", address).partition("#")
    escaped = mark.join(quote(p, "%/:?@!$&'()*+,;=", errors="replace") for p in (before, fragment))
    for candidate in (address, escaped):
        try:
            return NamedNode(candidate)
        except ValueError:
            continue
    return None


def text(value: str) -> Literal:
    return Literal(value if value.isascii() else _SURROGATE.sub("\ufffd", value))


def label(name: str) -> Literal:
    """Tagged as English, as DBpedia's labels are, so that one query finds both."""
    return Literal(text(name).value, language="en")


def words_of(iri: NamedNode) -> str:
    """ "birth place" for `dbo:birthPlace`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_-]", " ", re.split("[/#:]", iri.value)[-1]).lower()


@lru_cache(maxsize=4096)
def index(value: int) -> Literal:
    return Literal(str(value), datatype=XSD.nonNegativeInteger)


def probability(value: float) -> Literal:
    return Literal(f"{value:.4f}", datatype=XSD.decimal)


def covering(links: Sequence[Link], term: Term) -> Link | None:
    """The link that names a term: the shortest that covers it, and a resource before a class."""
    article = _ARTICLE.match(term.name)
    start = term.start + (article.end() if article else 0)
    fitting = (
        link
        for link in links
        if link.role != "property" and link.start <= start and term.end <= link.end
    )
    return min(fitting, key=lambda it: (it.role != "resource", it.end - it.start), default=None)
