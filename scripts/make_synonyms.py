"""Write cg_neo4j/linking/synonyms.tsv: WordNet's things that have several names.

Loading WordNet takes seconds and a download, which linking should not cost.
"""

from itertools import takewhile
from pathlib import Path

from cg_neo4j.progress import silent
from cg_neo4j.text import wordnet

TARGET = Path(__file__).parent.parent / "cg_neo4j" / "linking" / "synonyms.tsv"
#: The names with capitals in these files are Latin ones, which no prose uses for another.
LATIN = ("noun.animal", "noun.plant")


def main() -> None:
    folder = wordnet.unpacked(silent)
    reader = wordnet._open(folder)

    def place(sense, name: str) -> int:
        """Among the senses in which the name is spelled so, the commonest first."""
        return [each for each in reader.synsets(name, "n") if name in each.lemma_names()].index(
            sense
        )

    rows = []
    for sense in reader.all_synsets("n"):
        names = [name for name in sense.lemma_names() if name[0].isupper() and len(name) > 1]
        if names[1:] and sense.lexname() not in LATIN:
            rows.append("\t".join(f"{n.replace('_', ' ')}\t{place(sense, n) + 1}" for n in names))
    with (folder / "data.noun").open(encoding="utf-8") as data:
        opening = takewhile(lambda line: line.startswith(" "), data)
        notice = [f"#{line.strip().lstrip('0123456789')}" for line in opening]
    title = "# From WordNet, by scripts/make_synonyms.py. Each name has the number of this sense."
    TARGET.write_text("\n".join([title, *notice, *sorted(rows)]) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
