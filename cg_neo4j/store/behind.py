"""Writing one batch while the next is made."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Generic, Self, TypeVar

T = TypeVar("T")


class WriteBehind(Generic[T]):
    """Runs one write at a time on another thread, and keeps their `results` in order.

    A write's error is raised by the next `write`, or at the end. The last write always finishes.
    """

    def __init__(self) -> None:
        self._thread, self._running = ThreadPoolExecutor(1), list[Future[T]]()
        self.results: list[T] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        self._thread.shutdown()
        if not error:
            self.wait()

    def wait(self) -> None:
        if self._running:
            self.results.append(self._running.pop().result())

    def write(self, store: Callable[..., T], *arguments: Any) -> None:
        self.wait()
        self._running.append(self._thread.submit(store, *arguments))
