"""The 2018 paper's corpus, from its author's repository."""

import hashlib
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from cg_neo4j.downloads import fetch
from cg_neo4j.errors import DownloadError, InputError
from cg_neo4j.folders import cache_folder
from cg_neo4j.formats import examples
from cg_neo4j.formats.files import MAX_FILE_BYTES, decoded
from cg_neo4j.progress import Progress, silent

COMMIT = "b55d0a7bb7484417bb43cb83136b0f52819b24b2"
URL = f"https://github.com/alexge233/conceptual_graph_set/archive/{COMMIT}.zip"
SHA256 = "6a02cb49ba062f5235fd29be71c9528af7f4527f1cf10bc89ea595c7ebc5947c"
"""Of the files in `json/`, joined in byte order of their names. The archive's bytes may vary."""


def load(progress: Progress = silent) -> examples.Examples:
    """Download the corpus once, check its content, and read it."""
    archive = cache_folder() / "news-corpus" / f"{COMMIT}.zip"
    fetch(URL, archive, progress=progress)
    files = _files(archive)
    if hashlib.sha256(b"".join(files.values())).hexdigest() != SHA256:
        archive.unlink()
        raise DownloadError(
            "the download is not the pinned corpus",
            place=URL,
            remedy="Try again, or fetch its json folder yourself and give that to `cgneo ingest`.",
        )
    corpus = examples.Examples()
    for name, content in files.items():
        try:
            corpus.add(examples.loads(decoded(content)))
        except InputError as error:
            corpus.errors.append(error.at(name))
    return corpus


def _files(archive: Path) -> dict[str, bytes]:
    """The files of `json/` in order, or none if this is no archive of a plausible size."""
    try:
        with zipfile.ZipFile(archive) as opened:
            members = {
                PurePosixPath(member.filename).name: member
                for member in opened.infolist()
                if PurePosixPath(member.filename).parts[1:-1] == ("json",) and not member.is_dir()
            }
            if sum(member.file_size for member in members.values()) > MAX_FILE_BYTES:
                return {}
            return {name: opened.read(members[name]) for name in sorted(members, key=str.encode)}
    except (zipfile.BadZipFile, zlib.error):
        return {}
