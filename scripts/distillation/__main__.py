"""Replace `syntax.onnx`. Raise `Learner.VERSION` afterwards."""

import argparse
from pathlib import Path

from cg_neo4j.agent.learner import syntax
from scripts.distillation import prose, student, teacher


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "speeches", type=Path, help="a folder of State of the Union addresses, named YEAR*.txt"
    )
    texts = prose.gathered(parser.parse_args().speeches)
    texts += prose.spliced(texts)
    student.export(student.train(texts, teacher.components(texts)), syntax.FILE)


if __name__ == "__main__":
    main()
