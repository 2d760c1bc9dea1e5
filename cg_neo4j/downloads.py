"""Checked downloads into the cache that all homes share.

A file appears under its final name only when it is whole and, if a checksum is known, right.
"""

from __future__ import annotations

import hashlib
import os
import threading
from collections.abc import Iterator, Mapping
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cg_neo4j.errors import DownloadError, without_credentials
from cg_neo4j.folders import cache_folder
from cg_neo4j.progress import Progress, silent

if TYPE_CHECKING:
    import httpx

MIRROR_VARIABLE = "CGNEO_MAVEN_MIRROR"

_PARALLEL_DOWNLOADS = 8
_WRONG_SUM = "its SHA-256 sum is not the expected one"
_REMEDY = "Check the network and any proxy (HTTPS_PROXY), then run the command again."


def fetch(url: str, target: Path, sha256: str | None = None, progress: Progress = silent) -> Path:
    """Return `target`, downloading `url` to it unless a good copy is already there.

    A copy that does not match `sha256` is replaced. Processes that ask for the same target at once
    share one download. Raises `DownloadError` when the retries are used up.
    """
    if not _is_intact(target, sha256):
        with _client() as client:
            _download(client, url, target, sha256, progress, _REMEDY)
    return target


def model_file(repository: str, revision: str, name: str, sha256: str, progress: Progress) -> Path:
    """Return a checked file of a Hugging Face model, in the hub's own cache.

    The hub's client fetches it, so its settings, such as `HF_TOKEN`, apply.
    """
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class Reporter(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any):
            super().__init__(
                total=options.get("total"), initial=options.get("initial", 0), disable=True
            )

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            progress(f"Downloading {repository}/{name}", int(self.n), self.total)

    def fetched(again: bool) -> Path:
        try:
            return Path(
                hf_hub_download(
                    repository, name, revision=revision, force_download=again, tqdm_class=Reporter
                )
            )
        # The hub passes on the errors of whichever HTTP library its release uses.
        except Exception as error:
            cause = without_credentials(str(error.__cause__ or error)).partition("\n")[0]
            remedy = f"{_REMEDY} HF_ENDPOINT, HF_TOKEN and HF_HUB_OFFLINE apply."
            message = f"Could not download {name}: {cause}"
            raise DownloadError(message, place=repository, remedy=remedy) from error

    copies = (path for path in map(fetched, (False, True)) if _is_intact(path, sha256))
    if (good := next(copies, None)) is None:
        raise DownloadError(f"Could not download {name}: {_WRONG_SUM}", place=repository)
    return good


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


def _maven_layout(coordinate: str) -> list[str]:
    group, artifact, version, *classifier = coordinate.split(":")
    name = "-".join([artifact, version, *classifier])
    return [*group.split("."), artifact, version, f"{name}.jar"]


def _jar_path(coordinate: str) -> Path:
    return cache_folder().joinpath("maven", *_maven_layout(coordinate))


def _is_intact(path: Path, sha256: str | None) -> bool:
    return path.is_file() and (sha256 is None or file_sha256(path) == sha256.lower())


def _client() -> httpx.Client:
    from cg_neo4j import network

    return network.client(follow_redirects=True, timeout=30)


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
    import pooch

    from cg_neo4j import network

    task = f"Downloading {target.name}"
    pooch.get_logger().setLevel("WARNING")

    # pooch's own transport connects anew for each file, which takes ten times the CPU for the jars.
    def stream(url: str, path: str, _: object) -> None:
        progress(task, 0, None)
        with client.stream("GET", url) as response, Path(path).open("wb") as file:
            response.raise_for_status()
            total = int(response.headers.get("Content-Length", 0)) or None
            for chunk in response.iter_bytes(1 << 16):
                file.write(chunk)
                progress(task, response.num_bytes_downloaded, total)
        if total is None:
            progress(task, response.num_bytes_downloaded, response.num_bytes_downloaded)

    def attempt() -> None:
        try:
            pooch.retrieve(url, sha256, target.name, target.parent, downloader=stream)
        except ValueError as error:
            raise network.BadReply(_WRONG_SUM) from error

    try:
        with writing(target):
            network.retried(attempt)
            # It was a private temporary file, and an image may be built by one user for another.
            target.chmod(0o644)
    except network.FAULTS as error:
        message = f"Could not download {target.name}: {network.cause(error)}"
        raise DownloadError(message, place=without_credentials(url), remedy=remedy) from error


@contextmanager
def writing(target: Path) -> Iterator[None]:
    """Hold a file's folder, cleared of what a killed download left there."""
    from filelock import FileLock

    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_name("download.lock")):
            for remains in target.parent.glob("tmp????????"):
                remains.unlink()
            yield
    except OSError as error:
        raise DownloadError(
            f"Could not save {target.name}: {error.strerror or error}",
            place=str(target.parent),
            remedy="Check that the folder can be written and that its disk has room.",
        ) from error
