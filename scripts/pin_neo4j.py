"""Pin a Neo4j release: resolve its jars and write their coordinates and SHA-256 sums.

    python scripts/pin_neo4j.py 2026.08.1

The list goes to cg_neo4j/server/releases/. docs/development.md has the other steps.
"""

from __future__ import annotations

import argparse
import hashlib
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from jgo.maven import MavenContext

from cg_neo4j.downloads import fetch, file_sha256, maven_repository, maven_url

RELEASES = Path(__file__).resolve().parents[1] / "cg_neo4j" / "server" / "releases"


def resolve(version: str, scratch: Path) -> list[str]:
    """The coordinates of the jars that the server needs at run time, in class-path order."""
    context = MavenContext(repo_cache=scratch, remote_repos={"central": maven_repository()})
    root = context.create_dependency(f"org.neo4j:neo4j:{version}")
    direct, transitive = context.resolver.resolve([root])
    needed = [*direct, *(each for each in transitive if each.scope in ("compile", "runtime"))]
    jars = [each.artifact for each in needed if each.artifact.packaging == "jar"]
    names = ((jar.groupId, jar.artifactId, jar.version, jar.classifier) for jar in jars)
    return list(dict.fromkeys(":".join(filter(None, parts)) for parts in names))


def checksum(coordinate: str, scratch: Path) -> str:
    """The SHA-256 sum of a jar, once it matches the SHA-1 sum that the repository publishes."""
    url, name = maven_url(coordinate), coordinate.replace(":", "_")
    jar = fetch(url, scratch / name / "jar")
    published = fetch(f"{url}.sha1", scratch / name / "sha1").read_text("ascii").split()[0]
    if hashlib.sha1(jar.read_bytes()).hexdigest() != published.lower():
        raise SystemExit(f"{coordinate} does not match its published SHA-1 sum")
    return file_sha256(jar)


def main() -> None:
    parser = argparse.ArgumentParser(description="Pin the jars of a Neo4j release.")
    parser.add_argument("version", help="a release of org.neo4j:neo4j, such as 2026.08.1")
    version = parser.parse_args().version
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(8) as pool:
        coordinates = resolve(version, Path(folder))
        sums = list(pool.map(partial(checksum, scratch=Path(folder)), coordinates))
    lines = [f"{sha256}  {name}\n" for sha256, name in zip(sums, coordinates, strict=True)]
    target = RELEASES / f"{version}.txt"
    target.write_text("".join(lines), encoding="ascii", newline="\n")
    print(f"Pinned {len(lines)} jars in {target}")


if __name__ == "__main__":
    main()
