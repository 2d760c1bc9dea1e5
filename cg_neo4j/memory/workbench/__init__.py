"""What the workbench does with a memory: teaching by showing, and correcting documents."""

from cg_neo4j.memory.workbench.teaching import ConflictError, Queued, Verdict, Workbench

__all__ = ["ConflictError", "Queued", "Verdict", "Workbench"]
