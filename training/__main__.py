"""Remakes the files in cg_neo4j/reader/networks.

    python -m training DATA WORK

DATA holds treebanks/, relations/ and pronouns/. WORK keeps the checkpoints: after an interruption,
the same command goes on from them.
"""

import argparse
from pathlib import Path
from random import Random

import torch

from training import corpora, export, salience, school, teacher, tuning, writing
from training.fitting import save

#: The sentences of so many sheets of each corpus show the range of each 8-bit input.
_SAMPLE = 10


def remake(data: Path, work: Path) -> None:
    if not (written := work / "written.pt").exists():
        save(writing.texts(data, work), written)
    gold, properties = school.gold(data), corpora.properties(data)
    taught = teacher.taught(gold, properties, work)
    sheets = school.completed(taught, gold | torch.load(written, weights_only=False), work)
    reader = tuning.tuned(sheets, properties, work)
    sample = [each for own in sheets.values() for each in Random(0).sample(own, _SAMPLE)]
    export.networks(reader, [each for sheet in sample for each in reader.windows(sheet)])
    salience.remake(data)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    remake(options.data, options.work)


if __name__ == "__main__":
    main()
