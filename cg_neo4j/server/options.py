"""What the environment may choose about the local server."""

from __future__ import annotations

import os
import re

from cg_neo4j.errors import UsageError
from cg_neo4j.server.release import DEFAULT_RELEASE, RELEASES, Release

RELEASE_VARIABLE = "CGNEO_NEO4J_VERSION"
HEAP_VARIABLE = "CGNEO_HEAP"
IDLE_VARIABLE = "CGNEO_IDLE_SECONDS"

_SMALLEST_HEAP_MEGABYTES = 256


def chosen_release() -> Release:
    """The release for a new home."""
    version = _value(RELEASE_VARIABLE, DEFAULT_RELEASE.version)
    if version not in RELEASES:
        raise UsageError(
            f"Neo4j {version} cannot run as the local server.",
            place=RELEASE_VARIABLE,
            remedy=f"Choose {' or '.join(RELEASES)}, or set NEO4J_URI to a server of your own.",
        )
    return RELEASES[version]


def heap_megabytes() -> int | None:
    """The largest Java heap, from a size such as `4g`, `1.5 GB` or `512m`, if one was chosen."""
    if not (text := _value(HEAP_VARIABLE, "")):
        return None
    if size := re.fullmatch(r"([0-9]{1,7}(?:\.[0-9]+)?) *([mg])(?:i?b)?", text.lower()):
        megabytes = round(float(size[1]) * (1024 if size[2] == "g" else 1))
        if megabytes >= _SMALLEST_HEAP_MEGABYTES:
            return megabytes
    raise UsageError(
        f"{text!r} is not a heap size that Neo4j can run in.",
        place=HEAP_VARIABLE,
        remedy=f"Give a size of at least {_SMALLEST_HEAP_MEGABYTES}m with its unit, such as 4g.",
    )


def idle_seconds() -> int:
    """How long the server stays up without a client; zero means until it is stopped."""
    text = _value(IDLE_VARIABLE, "3600")
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise UsageError(
            f"{text!r} is not a whole number of seconds.",
            place=IDLE_VARIABLE,
            remedy="Give a number such as 3600, or 0 to keep the server up until it is stopped.",
        )
    return int(text)


def _value(variable: str, default: str) -> str:
    return os.environ.get(variable, "").strip() or default
