"""A floor under the accuracy of links in prose, a little below what they reach."""

import re
from pathlib import Path

from cg_neo4j.linking import linker
from cg_neo4j.linking.catalog import Entry, Listing, Profile
from cg_neo4j.linking.lines import lines_of
from cg_neo4j.linking.mentions import links_of
from cg_neo4j.linking.names import DBPEDIA_ONTOLOGY, dbpedia_iri
from cg_neo4j.text.sentences import split

_MARK = re.compile(r"\[([^|]+)\|([^]]+)]")
_, BASE, *PASSAGES = Path(__file__).with_name("passages.txt").read_text("utf-8").split("\n\n")


def catalog():
    entries, profiles = [], {}
    for row in BASE.splitlines():
        title, class_, degree, *targets = re.split(r" \| |; ", row)
        entries.append(Entry(iri := dbpedia_iri(title), "thing", title, int(degree), title))
        types = frozenset([DBPEDIA_ONTOLOGY + class_])
        profiles[iri] = Profile(types, targets=frozenset(map(dbpedia_iri, targets)))
    return Listing(entries, profiles)


def test_links_in_prose():
    wanted, found = set(), set()
    for number, marked in enumerate(PASSAGES):
        text = _MARK.sub(r"\1", marked)
        wanted |= {
            (number, len(_MARK.sub(r"\1", marked[: m.start()])) + len(m[1]), dbpedia_iri(m[2]))
            for m in _MARK.finditer(marked)
        }
        spans = split(text)
        [spots] = linker.link(catalog(), [lines_of([text[start:end] for start, end in spans])])
        for (offset, _), own in zip(spans, spots, strict=True):
            found |= {(number, offset + link.end, link.iri) for link in links_of(own)}
    right = len(wanted & found)
    assert right / len(wanted) >= 0.9, wanted - found
    assert right / len(found) >= 0.95, found - wanted
