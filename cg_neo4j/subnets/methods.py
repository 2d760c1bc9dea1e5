"""The learners by name."""

from enum import StrEnum
from typing import TYPE_CHECKING

from cg_neo4j.errors import UsageError

if TYPE_CHECKING:
    from cg_neo4j.subnets.learner import QueryLearner


class Method(StrEnum):
    DEFAULT = "default"
    FAST = "fast"
    FORMNET = "formNet"
    NOCHNK = "noChnk"
    NFCRF = "nfCRF"
    POSNET = "posNet"

    @classmethod
    def named(cls, name: str) -> "Method":
        """The method with this name, in any letter case."""
        for method in cls:
            if method.lower() == name.strip().lower():
                return method
        raise UsageError(f"{name!r} is not a method", remedy=f"Choose from {', '.join(cls)}.")

    def learner(self) -> "type[QueryLearner]":
        if self in (Method.DEFAULT, Method.FAST):
            from cg_neo4j.subnets.default import DefaultLearner, FastLearner

            return DefaultLearner if self is Method.DEFAULT else FastLearner
        from cg_neo4j.subnets.paper.baselines import NoFormCrf, PosNet
        from cg_neo4j.subnets.paper.formnet import FormNet, NoChunks

        learners: dict[Method, type[QueryLearner]] = {
            Method.FORMNET: FormNet,
            Method.NOCHNK: NoChunks,
            Method.NFCRF: NoFormCrf,
            Method.POSNET: PosNet,
        }
        return learners[self]
