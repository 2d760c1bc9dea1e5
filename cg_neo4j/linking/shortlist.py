"""Which of a phrase's many entries are worth ranking."""

import math
from collections import defaultdict
from collections.abc import Iterable

from cg_neo4j.linking.catalog import Entry
from cg_neo4j.linking.lines import WordRange
from cg_neo4j.linking.mentions import Option
from cg_neo4j.linking.names import (
    DBPEDIA_ONTOLOGY,
    OWN_NODE,
)

#: So many entries are ranked for a phrase that spells their names, and so many that it does not.
_MOST_SPELLED, _MOST_ALIKE = 8, 5


def fitting_name(entry: Entry) -> str:
    """A disambiguation page only leads to a thing, which must then fit by its own label."""
    return entry.label or entry.name if entry.ambiguous else entry.name


def shortlist(options: Iterable[Option]) -> list[Option]:
    """Each phrase's closest and best-known resources, each under the name that fits it best."""
    best: defaultdict[WordRange, dict[str, Option]] = defaultdict(dict)
    for option in sorted(options, key=_closeness):
        best[option.span].setdefault(option.entry.iri, option)
    kept = []
    for span in sorted(best):
        own = sorted(best[span].values(), key=promise)
        # Other general vocabularies only repeat the classes and properties of DBpedia's ontology.
        curated = {o.entry.kind for o in own if o.entry.iri.startswith(DBPEDIA_ONTOLOGY)} - {
            "thing"
        }
        own = [
            option
            for option in own
            if option.entry.kind not in curated
            or option.entry.is_own
            or option.entry.iri.startswith(DBPEDIA_ONTOLOGY)
        ]
        spelled = [option for option in own if option.match.synonym or not option.match.partial]
        alike = [option for option in own if option not in spelled]
        # A name that fits one of the user's nodes means that node, however famous its namesake.
        nodes = [o for o in spelled if o.entry.iri.startswith(OWN_NODE) and o.match.exact]
        kept += nodes or spelled[:_MOST_SPELLED] + alike[:_MOST_ALIKE]
    return kept


def _closeness(option: Option) -> tuple[float, ...]:
    match, entry = option.match, option.entry
    spelling = match.distance, match.unqualified, -match.shared_words, -match.synonym
    return *spelling, entry.foreign, -entry.crowd


def promise(option: Option) -> tuple[float, str]:
    """Each way of differing from the fullest name counts for about ten times the neighbours."""
    match = option.fullest or option.match
    return match.distance + match.unqualified - math.log10(
        1 + option.entry.degree
    ), option.entry.iri
