"""Every controller, by name. Importing this package loads nothing heavy."""

from collections.abc import Sequence

from cg_neo4j.agent.controller import Controller, Example
from cg_neo4j.errors import EmptyMemoryError, UsageError
from cg_neo4j.progress import Progress, silent

LEARNERS = ("default", "fast")
"""The controllers that parse a sentence as a whole, and so cannot stand in a cascade."""

STAGES = (
    "chain",
    "random",
    "semantic",
    "probabilistic",
    "bayes",
    "neural",
    "neural-grown",
    "neural-similarity",
    "neural-literal",
)
"""The controllers that decide action by action, alone or in a cascade."""

UNTAUGHT = ("chain", "random")
"""The controllers that need no examples."""

NAMES = (*LEARNERS, *STAGES)

PAPER_CASCADES = ("probabilistic,semantic,random", "semantic,probabilistic,random")
"""The two that section 6.4 compares."""


def check(name: str) -> str:
    """The usual spelling of a controller's or a cascade's name. Raises `UsageError` for none."""
    parts = [part.strip().lower() for part in name.split(",")]
    for part in parts:
        if part not in NAMES:
            raise UsageError(
                f"there is no controller {part!r}",
                remedy=f"Choose from {', '.join(NAMES)}, or a cascade such as semantic,chain.",
            )
        if part in LEARNERS and len(parts) > 1:
            raise UsageError(
                f"{part!r} cannot stand in a cascade",
                remedy=f"Name it alone, or join any of {', '.join(STAGES)}.",
            )
        if parts.count(part) > 1:
            raise UsageError(f"the cascade names {part!r} twice")
    return ",".join(parts)


def fit(
    name: str,
    examples: Sequence[Example],
    *,
    seed: int = 0,
    encoder: str | None = None,
    bundled: bool = True,
    progress: Progress = silent,
) -> Controller:
    """Fit a controller, or a comma-separated cascade. The order of the examples does not matter.

    `encoder` concerns `default` alone, and `seed` the random and neural controllers. `bundled`
    lets the two learners start from the starter's weights.
    """
    name = check(name)
    if not examples and name not in UNTAUGHT:
        raise EmptyMemoryError(
            f"the controller {name!r} has no examples to learn from",
            remedy="Teach some with `cgneo ingest`; --starter takes the bundled ones.",
        )
    if name in LEARNERS:
        from cg_neo4j.agent.learner import Learner

        fast = name == "fast"
        return Learner.fit(
            examples,
            fast=fast,
            encoder=None if fast else encoder,
            bundled=bundled,
            progress=progress,
        )

    from cg_neo4j.agent.controllers.stages import cascade

    return cascade(name.split(","), examples, seed, progress)
