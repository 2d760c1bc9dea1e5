"""How long jobs report their progress."""

from collections.abc import Callable

Progress = Callable[[str, int, int | None], None]
"""Called with a task's name, the amount done so far, and the total where it is known."""


def silent(task: str, done: int, total: int | None) -> None:
    """Report nothing."""
