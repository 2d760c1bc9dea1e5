"""The Neo4j releases that can run as the local server, and their pinned jars."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

_JAR_LISTS = Path(__file__).with_name("releases")


@dataclass(frozen=True)
class Release:
    """A Neo4j Community release. `settings` are those that other releases would refuse."""

    version: str
    main_class: str
    settings: Mapping[str, str]

    def jar_sums(self) -> dict[str, str]:
        """The SHA-256 sum of each jar by its Maven coordinate, in class-path order."""
        lines = (_JAR_LISTS / f"{self.version}.txt").read_text("ascii").splitlines()
        return {coordinate: sha256 for sha256, coordinate in map(str.split, lines)}


# Without the quiet period set to zero, every stop takes ten seconds.
DEFAULT_RELEASE = Release(
    "2026.08.1",
    "org.neo4j.server.Neo4jCommunity",
    {
        "dbms.fleet_manager.enabled": "false",
        "server.fleet_discovery.enabled": "false",
        "internal.dbms.bolt.netty_server_shutdown_quiet_period_duration": "0s",
    },
)
OLDEST_RELEASE = Release(
    "5.26.30",
    "org.neo4j.server.CommunityEntryPoint",
    {"internal.dbms.bolt.netty_server_shutdown_quiet_period": "0"},
)
RELEASES = {release.version: release for release in (DEFAULT_RELEASE, OLDEST_RELEASE)}
