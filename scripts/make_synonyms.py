"""Write cg_neo4j/linking/synonyms.tsv: WordNet's things that have several names.

Loading WordNet takes seconds and a download, which linking should not cost.
"""

from pathlib import Path

import wordnet_tables

TARGET = Path(__file__).parent.parent / "cg_neo4j" / "linking" / "synonyms.tsv"
#: The names with capitals in these files are Latin ones, which no prose uses for another.
LATIN = ("noun.animal", "noun.plant")


def main() -> None:
    reader = wordnet_tables.reader()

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
    title = "From WordNet, by scripts/make_synonyms.py. Each name has the number of this sense."
    wordnet_tables.write(TARGET, title, rows)


if __name__ == "__main__":
    main()
