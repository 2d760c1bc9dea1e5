"""Lists the types that each built-in property joins in the training articles.

    python -m training.ends DATA

This needs no PyTorch. A property that the articles lack is not listed.
"""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

from cg_neo4j.extraction.relations import ENDS

#: A type that is rarer than this at one end of a property is mostly a slip in the labels.
_LEAST_SHARE = 0.03


def main(data: Path) -> None:
    counts: defaultdict[str, list[Counter[str]]] = defaultdict(lambda: [Counter(), Counter()])
    for line in (data / "relations" / "train.jsonl").read_text("utf-8").splitlines():
        record = json.loads(line)
        for relation in record["relations"]:
            for own, end in zip(counts[relation["property"]], ("subject", "object"), strict=True):
                own[record["entities"][relation[end]]["type"]] += 1
    rows = (
        f" {json.dumps(name)}: {json.dumps([_usual(end) for end in counts[name]])}"
        for name in sorted(counts)
    )
    ENDS.write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")


def _usual(counts: Counter[str]) -> list[str]:
    return sorted(name for name, count in counts.items() if count >= _LEAST_SHARE * counts.total())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
