"""A small memory whose every parse is taught, so that no test depends on what a learner guesses."""

import socket
from contextlib import contextmanager

from cg_neo4j import Document
from cg_neo4j.formats import notation

TAUGHT = [
    "[Ada] (founded) [Acme].",
    "[Acme] (bought) [Bolt].",
    "[Zinc] (does not cure) the [flu].",
    "[Apex] (hired) [Cy].",
]
QUERY = "Who founded Acme? => Acme/unit > founded/relation"


def read_samples(memory):
    memory.teach(*TAUGHT)
    text = " ".join(notation.loads(line).text for line in TAUGHT)
    document = Document("notes", "notes.txt", text, title="<b>Notes</b>", url="javascript:alert(1)")
    assert not memory.using("chain").read(document).errors


@contextmanager
def database_down(memory, monkeypatch):
    """Point the memory at a port of our own on which nothing listens."""
    with socket.socket() as unused, monkeypatch.context() as patch:
        unused.bind(("127.0.0.1", 0))
        patch.setenv("NEO4J_URI", f"bolt://127.0.0.1:{unused.getsockname()[1]}")
        memory.close()
        yield
