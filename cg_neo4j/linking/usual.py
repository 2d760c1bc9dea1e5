"""What a short name usually means: "Heathrow" is the airport.

A base's degrees cannot tell: a minor band may have more edges than a great writer.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from cg_neo4j.linking.names import key_of
from cg_neo4j.linking.synonyms import spelling

_TABLE = Path(__file__).with_suffix(".txt")


def meanings_of(name: str) -> Mapping[str, float]:
    """The key of each title that a name is listed for, with its even share."""
    return _meanings().get(spelling(name), {})


@cache
def _meanings() -> dict[str, dict[str, float]]:
    things = defaultdict(list)
    for thing in re.split(r"; |\n", re.sub(r"(?m)^#.*", "", _TABLE.read_text(encoding="utf-8"))):
        titles, _, others = thing.partition(" = ")
        for name in {*re.findall(r"\[(.+?)\]", titles), *others.split(", ")} - {""}:
            things[spelling(name)].append(titles.split(" / "))
    return {
        name: {key_of(re.sub(r"[][]", "", title)): 1 / len(own) for one in own for title in one}
        for name, own in things.items()
    }
