"""A small memory whose every parse is taught, so that no test depends on what a learner guesses."""

import socket
from contextlib import contextmanager

from cg_neo4j import Document
from cg_neo4j.formats import examples, notation

TAUGHT = [
    "[Ada] (founded) [Acme].",
    "[Acme] (bought) [Bolt].",
    "[Zinc] (does not cure) the [flu].",
    "[Apex] (hired) [Cy].",
]
QUERY = "Who founded Acme? => Acme/unit > founded/relation"
STORY = (
    "Ada Byrne was born in Cork. She married Tom Walsh in 1988. Byrne founded Lumo Systems.\n\n"
    "Zoë Núñez works for Lumo Systems."
)
"""Plain enough that its entities and relations do not hang on a network's close call."""


def read_story(memory):
    """Gives its id."""
    story = Document("story", "story.txt", STORY)
    assert not memory.using("chain").read(story).errors
    return story.id


def small_starter(monkeypatch, *lines):
    """Put some typed examples in the place of the thousands that are bundled."""
    few = examples.Examples(bundled=set(map(examples.loads_line, lines)))
    few.add(few.bundled)
    monkeypatch.setattr(examples, "starter", lambda: few)


def mention(page, words):
    return page.locator("#text .mention").get_by_text(words, exact=True).first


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
