"""Write cg_neo4j/roles/places.tsv: WordNet's named places, where a name has just one kind.

Loading WordNet takes seconds and a download, which a role graph should not cost.
"""

from collections import defaultdict
from pathlib import Path

import wordnet_tables

from cg_neo4j.text import wordnet

TARGET = Path(__file__).parent.parent / "cg_neo4j" / "roles" / "places.tsv"
# A place of several kinds, such as an island that is a country, has the first.
KINDS = {
    "Country": ["country.n.02"],
    "City": ["city.n.01", "town.n.01"],
    "State": ["american_state.n.01", "australian_state.n.01"],
    "Province": ["canadian_province.n.01"],
    "Continent": ["continent.n.01"],
    "River": ["river.n.01"],
    "Lake": ["lake.n.01"],
    "Sea": ["sea.n.01", "ocean.n.01"],
    "Island": ["island.n.01"],
    "Mountain": ["mountain_peak.n.01", "mountain.n.01"],
}


def main() -> None:
    reader = wordnet_tables.reader()
    kinds = {}
    for kind, senses in KINDS.items():
        for below in wordnet._reached(list(map(reader.synset, senses)), wordnet._below, None):
            if below.instance_hypernyms():
                kinds.setdefault(below, kind)
    named = defaultdict(set)
    for place, kind in kinds.items():
        for name in wordnet._names([place]):
            named[name].add(kind)
    for own in named.values():
        if "Country" in own:
            own -= {"Island", "Continent"}
    rows = (f"{min(own)}\t{name}" for name, own in named.items() if len(own) == 1)
    wordnet_tables.write(TARGET, "From WordNet, by scripts/make_places.py.", rows)


if __name__ == "__main__":
    main()
