"""What lies between the head for relations and the record. entities.py scores the whole.

    python benchmarks/relations.py DATA [asserted] [wordings] [news]

`news` counts the verdicts in judged/relations.txt, and prints the sampled relations that have none.
"""

import json
import re
from collections import Counter
from pathlib import Path

from scoring import in_memory, reference

from cg_neo4j import Memory
from cg_neo4j.formats import records
from cg_neo4j.formats.files import read_text
from cg_neo4j.text.tokens import digest

#: Well under the default, so that the threshold cannot be what keeps a denied relation out.
_LOW = 0.3
_JUDGED = Path(__file__).with_name("judged")
_GEOGRAPHY = re.compile("^country$|territorial entity")
_SAMPLED = 80


def asserted(_data: Path, memory: Memory) -> None:
    given, total = Counter[str](), Counter[str]()
    for line in read_text(_JUDGED / "asserted.txt").splitlines():
        if " | " in line:
            wanted = tuple(line.split(" | "))
        elif (sign := line[:1]) in ("+", "-"):
            read = memory.parse_document(line[2:], min_confidence=_LOW if sign == "-" else None)
            names = [entity.name for entity in read.entities]
            found = {(names[r.subject], r.property, names[r.object]) for r in read.relations}
            total[sign] += 1
            given[sign] += wanted in found
            if (wanted in found) != (sign == "+"):
                print(f"wrong: {line}")
    print(f"not asserted, but given from {_LOW}: {given['-']} of {total['-']}")
    print(f"asserted, and given by default: {given['+']} of {total['+']}")


def wordings(data: Path, memory: Memory) -> None:
    identities = reference(data, "identities")
    verdicts = []
    for gold in map(json.loads, read_text(data / "relations" / "dev.jsonl").splitlines()):
        read = memory.parse_document(gold["text"])
        same = identities(gold, records.of_document_reading(read))
        true = {(r["subject"], r["property"], r["object"]) for r in gold["relations"]}
        verdicts += [
            any((a, r.property, b) in true for a in same[r.subject] for b in same[r.object])
            for r in read.relations
            if r.origin == "wording"
        ]
    print(f"spelled out, and in the gold: {sum(verdicts)} of {len(verdicts)}")


def news(data: Path, memory: Memory) -> None:
    """Every ninth article from the second. The rules were written on others."""
    found = {}
    for file in sorted((data / "prose" / "news").iterdir())[1::9]:
        read = memory.parse_document(read_text(file))
        for each in read.relations:
            a, b = (read.entities[at].name for at in (each.subject, each.object))
            text = " ".join(" ".join(read.sentences[at][1].text.split()) for at in each.sentences)
            found[digest(file.name, a, each.property, b)] = (
                each,
                f"{a} | {each.property} | {b}",
                text,
            )
    origins = Counter(each.origin for each, *_ in found.values())
    geography = sum(bool(_GEOGRAPHY.search(each.property)) for each, *_ in found.values())
    print(f"news: {len(found)} relations, {geography} of geography; by origin {dict(origins)}")
    # A digest is as good as a lottery ticket, and keeps its place when other relations change.
    sample = sorted(found)[:_SAMPLED]
    verdicts = dict(map(str.split, read_text(_JUDGED / "relations.txt").splitlines()[1:]))
    judged = [verdicts[key] == "1" for key in sample if key in verdicts]
    print(f"{sum(judged)} of {len(judged)} judged relations are true")
    for key in (key for key in sample if key not in verdicts):
        print("unjudged:", key, *found[key][1:], sep=" | ")


if __name__ == "__main__":
    in_memory(__doc__, asserted, wordings, news)
