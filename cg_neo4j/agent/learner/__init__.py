"""The default learner: a small network that gives words their kinds, then draws the edges."""

from cg_neo4j.agent.learner.learner import Learner

__all__ = ["Learner"]
