"""Fit the query learners to the starter, and bundle their weights.

    python -m training.subnets

Run it after a change to the starter's queries, the query learner or the reader.
"""

from cg_neo4j.formats import examples
from cg_neo4j.store import subnets
from cg_neo4j.subnets import prefitted
from cg_neo4j.subnets.methods import Method


def main() -> None:
    taught = (subnets.lesson_of(subnet, starter=True) for subnet in examples.starter().subnets)
    lessons = {lesson.key: lesson for lesson in taught}.values()
    fingerprint = subnets.summed(len(lessons), sum(lesson.checksum for lesson in lessons))
    for method in (Method.DEFAULT, Method.FAST):
        prefitted.save(method, fingerprint, method.learner().fit(map(subnets.subnet_of, lessons)))


if __name__ == "__main__":
    main()
