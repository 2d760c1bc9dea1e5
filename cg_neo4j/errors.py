"""Every error that cgneo raises on purpose."""

import re
from typing import Self


class CgneoError(Exception):
    """A failure with its cause and, where known, its place in the input and a remedy."""

    def __init__(self, message: str, *, place: str | None = None, remedy: str | None = None):
        super().__init__(message)
        self.message = message
        self.place = place
        self.remedy = remedy

    def __str__(self) -> str:
        cause = f"{self.place}: {self.message}" if self.place else self.message
        return f"{cause.rstrip('.')}. {self.remedy}" if self.remedy else cause

    def at(self, place: object) -> Self:
        """Put a wider place, such as the file, before the one that the error has."""
        self.place = f"{place}, {self.place}" if self.place else str(place)
        return self


class InputError(CgneoError):
    """A file, an example or a text that cannot be taken."""


class NotFoundError(InputError):
    """What was asked for is not in the memory, or no longer."""


class UsageError(CgneoError):
    """Arguments that are wrong whatever the data."""


class EmptyMemoryError(CgneoError):
    """The memory lacks what the request needs."""


class DownloadError(CgneoError):
    """A download that failed, or whose content is not the pinned one."""


class DatabaseError(CgneoError):
    """Neo4j cannot be started, reached or used."""


def without_credentials(url: str) -> str:
    """An address without the name and password that it may hold, fit for a message."""
    return re.sub(r"//.*@", "//", url, count=1)
