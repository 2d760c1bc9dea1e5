"""Which server a memory lives on."""

import os
from pathlib import Path

from cg_neo4j.progress import Progress
from cg_neo4j.server import Address, LocalServer


def address(
    home: Path, uri: str | None, username: str | None, password: str | None, progress: Progress
) -> Address:
    """The given server, else the environment's, else the home's own, which this starts."""
    uri = uri or os.environ.get("NEO4J_URI", "").strip()
    if not uri:
        return LocalServer(home).start(progress)
    return Address(
        uri,
        username or os.environ.get("NEO4J_USERNAME") or "neo4j",
        password or os.environ.get("NEO4J_PASSWORD", ""),
        os.environ.get("NEO4J_DATABASE", "").strip(),
    )
