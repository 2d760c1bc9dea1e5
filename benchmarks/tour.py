"""Every command, route and method of `Memory`, in an order that leaves the memory as it was."""

import shlex
import time
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from cg_neo4j import Memory

SENTENCE = "Heavy rain flooded the streets of Leeds."
QUESTION = "Who founded Lumo?"
NOTE = "Ada Byrne was born in Cork. In 1990 she founded Lumo. Bo Kelly sold Lumo to Acme Ltd."
"""It is among the documents at both sizes, so that the steps have something known to work on."""

#: `text`, `graphs` and `extra` are files, which grow with the memory. `<` gives standard input.
COMMANDS = """
    status
    db status
    parse < {text}
    parse --documents --format jsonl < {text}
    parse --view roles < {text}
    explain "{sentence}"
    explain --relation "Ada Byrne" "place of birth" Cork
    subnet "{question}"
    search "{question}"
    ask "{question}"
    cypher top-terms
    match "[?who] (founded) [?what]"
    relations
    reject --relation "Ada Byrne" "place of birth" Cork
    undo --relation "Ada Byrne" "place of birth" Cork
    alias suggest
    alias merge "Acme Ltd" Lumo
    alias list
    alias part "Acme Ltd"
    alias part Lumo --document {note}
    alias rejoin Lumo
    correct --list
    read {extra}
    read --reparse
    forget {extra}
    export --output {folder}/all.ttl
    export --view simple --output {folder}/simple.ttl
    export --format jsonl --output {folder}/all.jsonl
    kb load --starter
    kb status
    link
    evaluate {graphs} --fast --folds 2
    ingest {graphs}
    forget {graphs}
    teach "[Coffee] (reduces) [fatigue]."
    undo "Coffee reduces fatigue."
    accept "{sentence}"
    undo "{sentence}"
    reject "{sentence}"
    undo "{sentence}"
    db backup {folder}/memory.backup
"""
LAST_COMMANDS = ["kb remove --all"]
#: These take tens of seconds, most of which go to starting servers.
SLOW_COMMANDS = [
    "demo",
    "kb remove --all",
    "db restore {folder}/memory.backup --replace",
    "kb remove --all",
    "db stop",
    "db start",
    "db purge",
]

_ADA = {"phrase": "Ada Byrne"}
_CORK = {"phrase": "Cork", "iri": "dbr:Cork"}
_BIRTH = {"subject": "Ada Byrne", "property": "place of birth", "object": "Cork"}
ROUTES = [
    *((f"GET {path}", {}) for path in ("/status", "/documents", "/documents/drift", "/jobs")),
    *((f"GET {path}", {}) for path in ("/terms", "/overview", "/export", "/schema")),
    *((f"GET {path}", _ADA) for path in ("/terms/resembling", "/entity", "/term", "/links")),
    *((f"POST {path}", {"text": QUESTION}) for path in ("/subnet", "/ask", "/search")),
    ("POST /episode", {"text": SENTENCE}),
    ("POST /aliases/merge", {"alias": "Acme Ltd", "into": "Lumo"}),
    ("POST /aliases/part", {"alias": "Acme Ltd"}),
    *((f"POST /links/{verb}", _CORK) for verb in ("correct", "ban", "relink", "unlink")),
    ("POST /links/undo", {"phrase": "Cork"}),
    ("POST /corrections/reject", _BIRTH),
    ("POST /corrections/restore", _BIRTH),
    ("POST /starter", {}),
    *((f"GET /sentences/{path}", {}) for path in ("learning", "queue")),
    ("GET /queries/learning", {}),
]
#: Each is undone at once. The spans are in `NOTE`.
CORRECTIONS = [
    ("antecedent", {"span": [36, 39], "stands_for": "Bo Kelly"}),
    ("type", {"span": [48, 52], "type": "Maker"}),
    ("relate", {"subject": [0, 9], "property": "STARTED", "object": [48, 52]}),
]

Request = Callable[..., Any]
"""Takes a method with its path, and the parameters or the body. Gives the reply's JSON."""


def commands(run: Callable[..., object], lines: Iterable[str], places: dict[str, Path]) -> None:
    for line in filter(None, map(str.strip, lines)):
        command, _, given = line.partition(" < ")
        words = [
            word.format(sentence=SENTENCE, question=QUESTION, **places)
            for word in shlex.split(command)
        ]
        run(command, words, Path(given.format(**places)).read_bytes() if given else None)


def methods(memory: Memory, run: Callable[..., object], text: str) -> None:
    """Those that no command or route calls, and a command that needs an id."""
    memory.roles(text)
    deque(memory.graphs(), 0)
    memory.rdf()
    memory.cypher("top-terms")
    memory.restate([NOTE.partition(" In")[0]])
    memory.read_cypher("MATCH (n:Note) RETURN n AS node, n.text AS text")
    run("correct", ["correct", "she", "Bo Kelly", "--sentence", "she founded Lumo"], None)
    for correction in memory.corrections.all():
        memory.corrections.undo(correction.id)


def routes(request: Request, memory: Memory, text: str) -> None:
    for route, given in ROUTES:
        request(route, given)
    request("POST /parse", {"text": text[:100_000]})
    [note] = memory.cypher(
        "MATCH (d:CgDocument {text: $text})-[:HAS_SENTENCE]->()-[:STATES]->(s) "
        "RETURN d.id AS document, min(s.id) AS statement",
        {"text": NOTE},
    )
    request("GET /document", {"id": note["document"]})
    request("GET /source", {"statement": note["statement"]})
    _jobs(request, memory)
    # These start work in the background, which would slow the steps after them.
    for name, given in CORRECTIONS:
        step = request(f"POST /corrections/{name}", given | {"document": note["document"]})
        request("POST /corrections/undo", step)
    for name in ("queue", "scores"):
        request(f"GET /schema/{name}", {})
    verdicts = [("sentences", "accept"), ("sentences", "reject"), ("queries", "accept")]
    for kind, verdict in verdicts:
        draft = request(f"POST /{kind}/draft", {"text": QUESTION if "q" in kind else SENTENCE})
        request("POST /undo", {"step": request(f"POST /{kind}/{verdict}", draft)["step"]})


def _jobs(request: Request, memory: Memory) -> None:
    started = [
        request("POST /documents/upload?name=tour-upload.txt", b"Bees make wax."),
        request("POST /documents/paste", {"text": "Owls hunt mice.", "title": "tour-paste"}),
        request("POST /documents/update", {}),
    ]
    while not all(job["outcome"] for job in request("GET /jobs", {})):
        time.sleep(0.1)
    request("POST /jobs/dismiss", {"id": started[0]["id"]})
    added = "MATCH (d:CgDocument) WHERE d.text IN ['Bees make wax.', 'Owls hunt mice.']"
    for row in memory.cypher(f"{added} RETURN d.id AS id"):
        request("POST /documents/forget", row)
