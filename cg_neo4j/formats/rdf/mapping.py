"""The user's own IRIs for types and properties, as they type them or from an ontology file."""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from urllib.parse import unquote

from pyoxigraph import NamedNode, RdfFormat, parse

from cg_neo4j.errors import InputError, UsageError
from cg_neo4j.formats.files import read_text, unfenced
from cg_neo4j.formats.rdf.names import DEFAULT_BASE, KNOWN_PREFIXES, OWL, Base, Named, OntologyTerm
from cg_neo4j.formats.rdf.ontology import TaughtNames
from cg_neo4j.graph.properties import PROPERTIES
from cg_neo4j.graph.schema import folded_name

Choices = Mapping[str, str] | str | os.PathLike[str]
"""IRIs by the names that they replace, or a file that says so in OWL."""

_MAPPABLE_TYPES = ("person", "organisation", "place", "other")
_SAME = (OWL.equivalentClass, OWL.equivalentProperty, OWL.sameAs)
_OURS = re.compile(r".*[/#:](type|property)/([^/]+)")
_WHOLE = re.compile(r"[a-z][\w+.-]*://|urn:|tag:", re.IGNORECASE)


def targets(choices: Choices, taught: TaughtNames, base: str) -> dict[Named, OntologyTerm]:
    """Check the choices against the built-in and the taught names."""
    known = {("type", name) for name in (*_MAPPABLE_TYPES, *taught.types)}
    known |= {("property", name) for name in (*PROPERTIES, *taught.properties)}
    given = choices if isinstance(choices, Mapping) else pairs_in(Path(choices), base)
    found: dict[Named, OntologyTerm] = {}
    for name, iri in given.items():
        term, target = _term(name, known), _target(iri)
        if target.inverse and (term[0] == "type" or _is_dated(term[1])):
            raise UsageError(f"{name!r} cannot run backwards, since it does not join two things")
        if found.setdefault(term, target) != target:
            raise UsageError(f"{name!r} is mapped to two IRIs", remedy="Keep one.")
    return found


def _is_dated(name: str) -> bool:
    return name in PROPERTIES and PROPERTIES[name].dated


def _term(name: str, known: Collection[Named]) -> Named:
    """What a name means: as it is spelled, or else whatever its case and punctuation."""
    kind, _, rest = name.partition("/")
    if kind in ("type", "property"):
        known, name = [term for term in known if term[0] == kind], rest
    found = [term for term in known if term[1] == name]
    found = found or [term for term in known if folded_name(term[1]) == folded_name(name)]
    if len(found) > 1:
        choices = " or ".join(sorted(map("/".join, found)))
        raise UsageError(f"{name!r} names several terms", remedy=f"Write {choices}.")
    if not found:
        near = get_close_matches(name, [term[1] for term in known], 1)
        remedy = (
            f"Did you mean {near[0]!r}?" if near else "`cgneo export --view ontology` lists yours."
        )
        raise UsageError(f"there is no type or property {name!r} to map", remedy=remedy)
    return found[0]


def _target(given: str) -> OntologyTerm:
    given = given.strip()
    iri = given.removeprefix("^")
    prefix, _, rest = iri.partition(":")
    if iri.startswith("<") and iri.endswith(">"):
        iri = iri[1:-1]
    elif prefix in KNOWN_PREFIXES and rest:
        iri = KNOWN_PREFIXES[prefix] + rest
    elif not _WHOLE.match(iri):
        # Such a prefixed name would pass for an IRI, and match nothing.
        remedy = (
            f"Give it in full, or with one of the prefixes {', '.join(sorted(KNOWN_PREFIXES))}."
        )
        raise UsageError(f"{given!r} is not a whole IRI", remedy=remedy)
    try:
        return OntologyTerm(NamedNode(iri), given.startswith("^"))
    except ValueError as error:
        raise UsageError(f"{given!r} is not a valid IRI: {error}") from error


def pairs_in(path: Path, base: str | None = None) -> dict[str, str]:
    """The equivalents and inverses that a file gives our terms, on either side of a triple.

    Our terms are known by the base, by the default one, or by the ontology that they are in.
    """
    found: dict[str, str] = {}
    try:
        for name, iri in _pairs(unfenced(read_text(path)), Base(base or DEFAULT_BASE).start):
            if found.setdefault(name, iri) != iri:
                raise InputError(f"{name} is mapped to two IRIs", remedy="Keep one.")
        if not found:
            remedy = (
                "Start from `cgneo export --view ontology`, and add owl:equivalentClass, "
                "owl:equivalentProperty or owl:inverseOf to its terms."
            )
            raise InputError("it maps no type or property", remedy=remedy)
    except InputError as error:
        raise error.at(path) from None
    return found


def _pairs(content: str, base: str) -> Iterator[tuple[str, str]]:
    # Ontology editors save RDF/XML unless they are told otherwise.
    is_xml = re.match(r"\s*<(\?xml|rdf:RDF)", content)
    try:
        quads = list(parse(content, RdfFormat.RDF_XML if is_xml else RdfFormat.TURTLE))
    except SyntaxError as error:
        raise InputError(error.msg, remedy="A mapping is Turtle or RDF/XML.") from error
    heads = [quad.subject.value for quad in quads if quad.object == OWL.Ontology]
    stems = (it.removesuffix("ontology") for it in heads if it.endswith("ontology"))
    ours = tuple(
        f"{it}{kind}/" for it in (base, DEFAULT_BASE, *stems) for kind in ("type", "property")
    )
    for quad in quads:
        ends = [end.value for end in (quad.subject, quad.object) if isinstance(end, NamedNode)]
        if quad.predicate in (*_SAME, OWL.inverseOf) and len(ends) == 2:
            own, other = ends if ends[0].startswith(ours) else ends[::-1]
            if own.startswith(ours) and (term := _OURS.fullmatch(own)):
                mark = "^" * (quad.predicate == OWL.inverseOf)
                yield f"{term[1]}/{unquote(term[2].replace('_', ' '))}", f"{mark}<{other}>"
