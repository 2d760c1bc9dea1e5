"""Checked downloads into the cache that all homes share.

A file appears under its final name only when it is whole and, if a checksum is known, right.
"""

from __future__ import annotations

import hashlib
import os
import re
import threading
import time
from collections.abc import Mapping
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import TYPE_CHECKING

from cg_neo4j.errors import DownloadError
from cg_neo4j.folders import cache_folder
from cg_neo4j.progress import Progress, silent

if TYPE_CHECKING:
    import httpx

MIRROR_VARIABLE = "CGNEO_MAVEN_MIRROR"

#: Seconds to wait before each further attempt.
RETRY_PAUSES = (0.5, 2.0, 5.0)
_PARALLEL_DOWNLOADS = 8
_PASSING_STATUSES = frozenset({408, 429, 500, 502, 503, 504})
_REMEDY = "Check the network and any proxy (HTTPS_PROXY), then run the command again."


class _PassingFault(Exception):
    """An attempt failed in a way that the next one may not."""


def fetch(url: str, target: Path, sha256: str | None = None, progress: Progress = silent) -> Path:
    """Return `target`, downloading `url` to it unless a good copy is already there.

    A copy that does not match `sha256` is replaced. Processes that ask for the same target at once
    share one download. Raises `DownloadError` when the retries are used up.
    """
    if not _is_intact(target, sha256):
        with _client() as client:
            _download(client, url, target, sha256, progress, _REMEDY)
    return target


def maven_jar(coordinate: str, sha256: str, progress: Progress = silent) -> Path:
    """Return the cached jar `group:artifact:version[:classifier]`, fetching it if need be."""
    target = _jar_path(coordinate)
    if not _is_intact(target, sha256):
        with _client() as client:
            _download_jar(client, coordinate, sha256, progress)
    return target


def maven_jars(sums: Mapping[str, str], task: str, progress: Progress = silent) -> list[Path]:
    """Return the cached jars for a map of coordinates to SHA-256 sums, in its order.

    Every jar is checked; those that are absent or damaged are fetched in parallel. `progress`
    counts jars, and is called on the caller's thread only.
    """
    wanted = [name for name, sha256 in sums.items() if not _is_intact(_jar_path(name), sha256)]
    abandoned = threading.Event()

    def check(*_: object) -> None:
        # After a failure or Ctrl-C, this ends the downloads under way at their next chunk.
        if abandoned.is_set():
            raise CancelledError

    if wanted:
        progress(task, 0, len(wanted))
        with _client() as client, ThreadPoolExecutor(_PARALLEL_DOWNLOADS) as pool:
            jobs = [pool.submit(_download_jar, client, name, sums[name], check) for name in wanted]
            try:
                for done, job in enumerate(as_completed(jobs), start=1):
                    job.result()
                    progress(task, done, len(wanted))
            finally:
                abandoned.set()
                pool.shutdown(cancel_futures=True)
    return [_jar_path(name) for name in sums]


def maven_repository() -> str:
    """The address of Maven Central, or of the mirror that the environment names."""
    if mirror := os.environ.get(MIRROR_VARIABLE, "").strip():
        return mirror.rstrip("/")
    from jgo.constants import MAVEN_CENTRAL_URL

    return str(MAVEN_CENTRAL_URL)


def maven_url(coordinate: str) -> str:
    """Where the repository keeps the jar `group:artifact:version[:classifier]`."""
    return "/".join([maven_repository(), *_maven_layout(coordinate)])


def file_sha256(path: Path) -> str:
    """The SHA-256 sum of a file, in lower-case hexadecimal."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def without_credentials(url: str) -> str:
    """An address without the name and password that it may hold, fit for a message."""
    return re.sub(r"//.*@", "//", url, count=1)


def _maven_layout(coordinate: str) -> list[str]:
    group, artifact, version, *classifier = coordinate.split(":")
    name = "-".join([artifact, version, *classifier])
    return [*group.split("."), artifact, version, f"{name}.jar"]


def _jar_path(coordinate: str) -> Path:
    return cache_folder().joinpath("maven", *_maven_layout(coordinate))


def _is_intact(path: Path, sha256: str | None) -> bool:
    return path.is_file() and (sha256 is None or file_sha256(path) == sha256.lower())


def _client() -> httpx.Client:
    import httpx

    try:
        return httpx.Client(follow_redirects=True, timeout=httpx.Timeout(30, connect=10))
    except (OSError, ValueError, ImportError, httpx.InvalidURL) as error:
        raise DownloadError(
            f"Could not prepare a download: {without_credentials(str(error))}",
            remedy="Check HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE in the environment.",
        ) from error


def _download_jar(client: httpx.Client, coordinate: str, sha256: str, progress: Progress) -> None:
    remedy = f"{_REMEDY} {MIRROR_VARIABLE} chooses a mirror of Maven Central."
    _download(client, maven_url(coordinate), _jar_path(coordinate), sha256, progress, remedy)


def _download(
    client: httpx.Client,
    url: str,
    target: Path,
    sha256: str | None,
    progress: Progress,
    remedy: str,
) -> None:
    import httpx
    from filelock import FileLock

    # One fixed name is enough under the lock, and a killed download then leaves no litter.
    partial = target.with_name(f"{target.name}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_name(f"{target.name}.lock")):
            if _is_intact(target, sha256):
                return
            try:
                _retry(client, url, partial, sha256, progress)
                partial.replace(target)
            finally:
                partial.unlink(missing_ok=True)
    except (_PassingFault, httpx.HTTPError, httpx.InvalidURL) as error:
        raise DownloadError(
            f"Could not download {target.name}: {_cause(error)}",
            place=without_credentials(url),
            remedy=remedy,
        ) from error
    except OSError as error:
        raise DownloadError(
            f"Could not save {target.name}: {error.strerror or error}",
            place=str(target.parent),
            remedy="Check that the folder can be written and that its disk has room.",
        ) from error


def _retry(
    client: httpx.Client, url: str, partial: Path, sha256: str | None, progress: Progress
) -> None:
    for pause in RETRY_PAUSES:
        try:
            return _attempt(client, url, partial, sha256, progress)
        except _PassingFault:
            time.sleep(pause)
    return _attempt(client, url, partial, sha256, progress)


def _attempt(
    client: httpx.Client, url: str, partial: Path, sha256: str | None, progress: Progress
) -> None:
    import httpx

    task = f"Downloading {partial.stem}"
    progress(task, 0, None)
    try:
        with client.stream("GET", url) as response, partial.open("wb") as file:
            if response.status_code in _PASSING_STATUSES:
                raise _PassingFault(_answer(response))
            response.raise_for_status()
            total = int(response.headers.get("Content-Length", 0)) or None
            for chunk in response.iter_bytes(1 << 16):
                file.write(chunk)
                progress(task, response.num_bytes_downloaded, total)
    except (httpx.NetworkError, httpx.TimeoutException, httpx.RemoteProtocolError) as error:
        raise _PassingFault(_cause(error)) from error
    if not _is_intact(partial, sha256):
        raise _PassingFault("its SHA-256 sum is not the expected one")
    if total is None:
        progress(task, response.num_bytes_downloaded, response.num_bytes_downloaded)


def _answer(response: httpx.Response) -> str:
    return f"the server answered {response.status_code} {response.reason_phrase}"


def _cause(error: Exception) -> str:
    import httpx

    if isinstance(error, httpx.HTTPStatusError):
        return _answer(error.response)
    return str(error) or type(error).__name__
