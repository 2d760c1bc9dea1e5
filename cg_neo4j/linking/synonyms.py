"""The other names of well-known things, as WordNet has them: "Anatolia" for "Asia Minor".

They stand in for the redirects that a base may lack, and tell which "Newton" is usually meant.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path

from cg_neo4j.linking.names import folded, key_of

_TABLE = Path(__file__).with_suffix(".tsv")


@lru_cache(maxsize=1 << 14)
def synonyms_of(name: str) -> Mapping[str, int]:
    """The key of each other name, with the number of the sense that the two share, from 1.

    A name that is only a part of this one, or that usually means something else, is left out.
    """
    spelled, found = spelling(name), dict[str, int]()
    for row in _rows().get(spelled, ()):
        senses = dict(zip(row[::2], map(int, row[1::2]), strict=True))
        own = min(sense for other, sense in senses.items() if spelling(other) == spelled)
        for other in (other for other, sense in senses.items() if sense == 1):
            if not {*folded(other)} <= {*folded(name)}:
                found[key_of(other)] = min(own, found.get(key_of(other), own))
    return found


def spelling(name: str) -> str:
    """Its key in the same case, which tells "OK" from "Ok" and "Coke" from "coke"."""
    bare = name.removeprefix("the ").removeprefix("The ")
    key = key_of(bare)
    return key.upper() if bare.isupper() else key if bare.islower() else key.title()


@cache
def _rows() -> dict[str, list[list[str]]]:
    found = defaultdict(list)
    for line in _TABLE.read_text(encoding="utf-8").splitlines():
        row = [] if line.startswith("#") else line.split("\t")
        for spelled in set(map(spelling, row[::2])):
            found[spelled].append(row)
    return found
