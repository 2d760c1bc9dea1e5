"""DBpedia Spotlight and Lookup, which propose what the ranker weighs.

Nothing else in linking sends text anywhere.
"""

import json
import sqlite3
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

import httpx
import pyoxigraph

from cg_neo4j import network
from cg_neo4j.errors import CgneoError, UsageError, without_credentials
from cg_neo4j.linking import linker
from cg_neo4j.linking.bearers import bearers_of
from cg_neo4j.linking.catalog import Entry, Listing, Profile
from cg_neo4j.linking.lines import Utterance
from cg_neo4j.linking.mentions import Spot
from cg_neo4j.linking.names import DBPEDIA_ONTOLOGY, canonical_iri, name_in
from cg_neo4j.text.tokens import digest

_TIMEOUT_SECONDS = 60
_MAX_REPLY_BYTES = 20_000_000
# Spotlight answers 400 to any text on which it fails.
_REJECTING_STATUSES = frozenset({400, 413, 414, 422})
_CHARACTERS_A_REQUEST = 5_000
_SPOTLIGHT_CONFIDENCE = "0.5"
#: Raised when the cache would hold another part of a reply.
_CACHE_VERSION = "2"


class ServiceError(CgneoError):
    """A linking service gave no answer that can be trusted. That is never the same as no match."""


class RejectedText(ServiceError):
    """The service will not take one text, and may well take the others."""


class Service(ABC):
    """Asks at most `rate` times a second, and keeps its good answers in the SQLite file `cache`."""

    DEFAULT_ADDRESS: ClassVar[str]

    def __init__(self, cache: Path, address: str | None = None, rate: float = 1.0):
        given = self.DEFAULT_ADDRESS if address is None else address
        try:
            self._url = httpx.URL(given)
            if self._url.scheme not in ("http", "https") or not self._url.host:
                raise httpx.InvalidURL(given)
        except (httpx.InvalidURL, UnicodeError) as error:
            remedy = f"An address looks like {self.DEFAULT_ADDRESS}."
            message = f"{without_credentials(given)!r} is not a web address"
            raise UsageError(message, remedy=remedy) from error
        #: What tells one service from another.
        self.address = str(self._url.copy_with(userinfo=b""))
        if not rate > 0:
            raise UsageError("the rate must be above 0", remedy="Give requests a second.")
        self._cache = cache
        self._interval = 1 / rate
        self._next_turn = 0.0
        # Without "identity", a small reply could unpack to any size.
        headers = {"Accept": "application/json", "Accept-Encoding": "identity"}
        self._client = network.client(timeout=_TIMEOUT_SECONDS, headers=headers)

    @property
    def shown(self) -> str:
        """The address without its query, which may hold a key."""
        return self.address.partition("?")[0]

    def close(self) -> None:
        self._client.close()

    def link(self, lines: Sequence[Utterance]) -> list[tuple[Spot, ...]]:
        """The mentions of each sentence of one text. All or, with a `ServiceError`, none."""
        entries, profiles = [], {}
        for iri, names, degree, types in self._proposals(lines):
            entries += [Entry(iri, "thing", name_in(iri), degree, name) for name in names]
            profiles[iri] = Profile(frozenset(types))
        return [
            tuple(
                replace(m, candidates=tuple(c._replace(origin="online") for c in m.candidates))
                for m in mentions
            )
            for mentions in linker.link(Listing(entries, profiles), [lines])[0]
        ]

    @abstractmethod
    def _proposals(self, lines: Sequence[Utterance]) -> Iterator[list[Any]]:
        """Resources, each as its IRI, its names, how many pages link to it, and its classes."""

    def _answer(self, read: Callable[[Any], list[Any]], method: str, **request: Any) -> list[Any]:
        """What `read` makes of a reply, from the cache if it is there."""
        key = digest(_CACHE_VERSION, self.address, json.dumps(request, sort_keys=True))
        with self._answers() as answers:
            known = answers.execute("SELECT answer FROM answers WHERE key = ?", (key,)).fetchone()
        if known:
            return list(json.loads(known[0]))
        try:
            answer = network.retried(lambda: self._attempt(read, method, **request))
        except network.FAULTS as error:
            raise self._failure(error) from error
        with self._answers() as answers:
            answers.execute("REPLACE INTO answers VALUES (?, ?)", (key, json.dumps(answer)))
        return answer

    @contextmanager
    def _answers(self) -> Iterator[sqlite3.Connection]:
        try:
            self._cache.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._cache, timeout=30)) as answers, answers:
                answers.execute("CREATE TABLE IF NOT EXISTS answers (key PRIMARY KEY, answer)")
                yield answers
        except (OSError, sqlite3.Error) as error:
            remedy = "It is only a cache, and may be deleted."
            raise CgneoError(str(error), place=str(self._cache), remedy=remedy) from error

    def _attempt(
        self,
        read: Callable[[Any], list[Any]],
        method: str,
        params: dict[str, str] | None = None,
        data: dict[str, str] | None = None,
    ) -> list[Any]:
        time.sleep(max(self._next_turn - time.monotonic(), 0))
        self._next_turn = time.monotonic() + self._interval
        url = self._url.copy_merge_params(params) if params else self._url
        content = bytearray()
        # A redirect is not followed: the text goes only where the user sent it.
        with self._client.stream(method, url, data=data) as reply:
            reply.raise_for_status()
            for chunk in reply.iter_bytes():
                content += chunk
                if len(content) > _MAX_REPLY_BYTES:
                    raise ServiceError("the reply is too long to be one", place=self.shown)
        try:
            return read(json.loads(content))
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise network.BadReply("the reply is cut short, or is not this service's") from error

    def _failure(self, error: Exception) -> ServiceError:
        status = error.response.status_code if isinstance(error, httpx.HTTPStatusError) else 500
        if status in _REJECTING_STATUSES:
            return RejectedText(network.cause(error))
        lasting = status < 500 and status not in (408, 429)
        remedy = "Run the command again later: it goes on from here."
        return ServiceError(
            network.cause(error),
            place=self.shown,
            remedy="Check the address." if lasting else remedy,
        )


class Spotlight(Service):
    """Sends whole sentences, several at a time so that each has some context."""

    DEFAULT_ADDRESS = "https://api.dbpedia-spotlight.org/en/annotate"

    def _proposals(self, lines: Sequence[Utterance]) -> Iterator[list[Any]]:
        parts: list[list[str]] = []
        for line in lines:
            if not parts or sum(map(len, parts[-1])) + len(line.text) > _CHARACTERS_A_REQUEST:
                parts.append([])
            parts[-1].append(line.text)
        for text in map("\n".join, parts):
            form = {"text": text, "confidence": _SPOTLIGHT_CONFIDENCE}
            yield from self._answer(partial(_annotations, text), "POST", data=form)


class Lookup(Service):
    """Sends only the fullest name of each entity."""

    DEFAULT_ADDRESS = "https://lookup.dbpedia.org/api/search"

    def _proposals(self, lines: Sequence[Utterance]) -> Iterator[list[Any]]:
        for bearer in bearers_of(lines).values():
            query = {"query": bearer.spellings[0], "format": "JSON_RAW", "maxResults": "10"}
            yield from self._answer(_results, "GET", params=query)


SERVICES: dict[str, type[Service]] = {"spotlight": Spotlight, "lookup": Lookup}


def _annotations(text: str, reply: Any) -> list[Any]:
    """The words that the service took for a resource count as one of its names."""
    # With no match the reply has no "Resources", so only its echo shows that it is whole.
    if reply["@text"].split() != text.split():
        raise ValueError("the reply is about another text")
    units = text.encode("utf-16-le")
    found = []
    for resource in reply.get("Resources", ()):
        # The service is written in Java, and counts UTF-16 units.
        start = len(units[: 2 * int(resource["@offset"])].decode("utf-16-le"))
        phrase = resource["@surfaceForm"]
        if not phrase or not text.startswith(phrase, start):
            raise ValueError("an offset does not fit the text")
        degree = _score(resource.get("@support", "0")) * min(
            _score(resource["@similarityScore"]), 1
        )
        types = resource.get("@types", "").replace("DBpedia:", DBPEDIA_ONTOLOGY).split(",")
        classes = [iri for iri in types if iri.startswith(DBPEDIA_ONTOLOGY)]
        found.append([_iri(resource["@URI"]), [phrase], int(degree), classes])
    return found


def _results(reply: Any) -> list[Any]:
    found = []
    for doc in reply["docs"]:
        # Lookup's releases call the IRI `resource`, and its main branch `id`.
        iri = _iri((doc.get("resource") or doc["id"])[0])
        names = [str(name) for name in (name_in(iri), *doc.get("redirectlabel", ())) if name]
        degree = _score(doc.get("refCount", ["0"])[0])
        found.append([iri, names, int(degree), list(map(str, doc.get("type", ())))])
    return found


def _score(text: str) -> float:
    if not 0 <= float(text) < float("inf"):
        raise ValueError("not a score")
    return float(text)


def _iri(text: str) -> str:
    return pyoxigraph.NamedNode(canonical_iri(text)).value
