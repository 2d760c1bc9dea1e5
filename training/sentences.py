"""Fit the sentence learners to the starter, and bundle their weights.

    python -m training.sentences

Run it after a change to the starter's sentences, the sentence learner or the reader.
"""

from cg_neo4j.agent.learner.learner import BUNDLED, Learner, bundled_examples


def main() -> None:
    for fast in (False, True):
        learner = Learner.fit(bundled_examples(), fast=fast, bundled=False)
        BUNDLED[fast].write_bytes(learner.dumps(small=True))


if __name__ == "__main__":
    main()
