"""Fit the query learners to the starter and to the queries in `queries/`, and bundle the weights.

    python -m training.subnets

Run it after a change to any of those queries, to the query learner or to the reader.
"""

from pathlib import Path

from cg_neo4j.formats import examples
from cg_neo4j.store import subnets
from cg_neo4j.subnets import committee, prefitted
from cg_neo4j.subnets.methods import Method

#: The features that ship. The rest are three in four, and their rows are too small to matter.
TOKEN_FEATURES, CANDIDATE_FEATURES = 7_000, 14_000


def main() -> None:
    taught = (subnets.lesson_of(subnet, starter=True) for subnet in examples.starter().subnets)
    lessons = {lesson.key: lesson for lesson in taught}.values()
    fingerprint = subnets.summed(len(lessons), sum(lesson.checksum for lesson in lessons))
    starter = list(map(subnets.subnet_of, lessons))
    more = examples.load([Path(__file__).with_name("queries")]).subnets
    for method in (Method.DEFAULT, Method.FAST):
        weights = method.learner().fit([*starter, *more]).weights
        weights = committee.pruned(weights, TOKEN_FEATURES, CANDIDATE_FEATURES)
        prefitted.save(method, fingerprint, starter, weights)


if __name__ == "__main__":
    main()
