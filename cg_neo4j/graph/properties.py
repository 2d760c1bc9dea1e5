"""The built-in properties as DBpedia and Wikidata have them. A script makes their table."""

from pathlib import Path
from typing import NamedTuple

_NAMESPACES = {"dbo": "http://dbpedia.org/ontology/", "wdt": "http://www.wikidata.org/prop/direct/"}


class Property(NamedTuple):
    """A property's `iri`, which is `inverse` if it runs from our object to our subject.

    The object of a `dated` one is a time. `names` are the last parts of the IRIs under which bases
    say the same, in lower case, and with a ^ before those that run the other way.
    """

    iri: str
    inverse: bool = False
    dated: bool = False
    names: tuple[str, ...] = ()


def _property(exported: str, end: str, names: str) -> Property:
    prefix, _, name = exported.removeprefix("^").partition(":")
    iri = _NAMESPACES[prefix] + name
    return Property(iri, exported.startswith("^"), end == "time", tuple(names.split()))


_LINES = Path(__file__).with_suffix(".tsv").read_text(encoding="utf-8").splitlines()
PROPERTIES = {
    name: _property(*rest)
    for name, *rest in (line.split("\t") for line in _LINES if not line.startswith("#"))
}
