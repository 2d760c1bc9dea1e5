"""`memory.links`: linking texts and stored sentences to the knowledge base, and correcting that."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import closing, nullcontext, suppress
from dataclasses import asdict, dataclass, replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import pyoxigraph

from cg_neo4j.entities import identity
from cg_neo4j.entities.keys import name_key, term_key
from cg_neo4j.errors import EmptyMemoryError, InputError, NotFoundError, UsageError
from cg_neo4j.graph.entities import DocumentReading
from cg_neo4j.graph.readings import Link, Reading
from cg_neo4j.kb.base import KnowledgeBase
from cg_neo4j.linking import corrections as stored_form
from cg_neo4j.linking import linker
from cg_neo4j.linking.catalog import Catalog
from cg_neo4j.linking.corrections import LinkCorrection
from cg_neo4j.linking.entities import uses_in, with_links
from cg_neo4j.linking.lines import alone, lines_of
from cg_neo4j.linking.mentions import Spot, links_of
from cg_neo4j.linking.names import DBPEDIA_ONTOLOGY, DBPEDIA_RESOURCE, OWN_NODE, canonical_iri
from cg_neo4j.memory import link_runs
from cg_neo4j.memory.link_runs import LinkReport, LinkRun, stored_corrections
from cg_neo4j.progress import Progress
from cg_neo4j.store import kb_lookup, links, profiles, terms
from cg_neo4j.store.database import Database, Row, Transaction
from cg_neo4j.text.tokens import check_sentence

if TYPE_CHECKING:
    from cg_neo4j.linking.online import Service

_PREFIXES = {"dbr:": DBPEDIA_RESOURCE, "dbo:": DBPEDIA_ONTOLOGY}
_MAX_IRI_CHARACTERS = 2_000


@dataclass(frozen=True, slots=True)
class Online:
    """A service to send the text to, at most `rate` times a second: "spotlight" or "lookup"."""

    service: str = "spotlight"
    address: str | None = None
    rate: float = 1.0


class Links:
    def __init__(self, database: Database, kb: KnowledgeBase, home: Path, progress: Progress):
        self._db = database
        self._kb = kb
        self._home = home
        self._progress = progress

    def mentions(self, text: str, *, query: bool | None = None) -> tuple[Spot, ...]:
        """Each phrase that may name something, with its ranked candidates. Nothing is stored.

        A `query` is taken to be hastily typed and to be about something; None leaves that to the
        look of the text. With no base, only corrections link.
        """
        check_sentence(text)
        catalog = self._kb.catalog()
        found = linker.link(catalog, [[alone(text, query)]])[0][0] if catalog else ()
        return stored_corrections(self._db).applied(text, found)

    def find(self, text: str, *, query: bool | None = None) -> tuple[Link, ...]:
        """The links of one sentence or query: its `mentions` that are sure enough."""
        return links_of(self.mentions(text, query=query))

    def annotate(self, readings: Sequence[Reading], *, together: bool = False) -> list[Reading]:
        """The readings with their links, each linked alone, or `together` as one document.

        Nothing is stored.
        """
        catalog, corrections = self.require_base(), stored_corrections(self._db)
        texts = [reading.text for reading in readings if not reading.error]
        documents = [lines_of(texts)] if together else [[alone(text)] for text in texts]
        found = map(corrections.applied, texts, chain(*linker.link(catalog, documents)))
        return [r if r.error else replace(r, links=links_of(next(found))) for r in readings]

    def of_document(self, document: DocumentReading) -> DocumentReading:
        """A document with its sentences' links and its entities' IRIs. Nothing is stored."""
        catalog, corrections = self.require_base(), stored_corrections(self._db)
        texts = ["" if reading.error else reading.text for _, reading in document.sentences]
        [found] = linker.link(catalog, [lines_of(texts, uses_in(document))])
        return with_links(document, list(map(corrections.applied, texts, found)))

    def run(self, online: Online | None = None) -> LinkReport:
        """Link the stored documents that are not up to date, each whole or not at all.

        With `online`, the service links the phrases that the base, if there is one, leaves. When
        the service fails, the run stops there and reports it. When it rejects a text, the run
        goes on.
        """
        fingerprint = self._kb.fingerprint()
        catalog = self._kb.catalog() if online else self.require_base()
        with closing(self._service(online)) if online else nullcontext() as service:
            return LinkRun(self._db, catalog, fingerprint, service).finish(self._progress)

    def corrections(self) -> list[LinkCorrection]:
        return [LinkCorrection(**row) for row in links.corrections(self._db)]

    def correct(self, phrase: str, iri: str) -> LinkCorrection:
        """Link a phrase to an IRI, in what is stored and from now on. The base may lack it."""
        new = LinkCorrection(" ".join(phrase.split()), self._resolved(iri))
        self._change([new], [new], lambda old: old.banned and old.iri in (None, new.iri))
        return new

    def ban(self, phrase: str, iri: str | None = None) -> LinkCorrection:
        """Never link a phrase to this IRI or, with None, to anything."""
        new = LinkCorrection(
            " ".join(phrase.split()), None if iri is None else self._resolved(iri), True
        )
        self._change([new], [new], lambda old: not old.banned and new.iri in (None, old.iri))
        return new

    def relink(self, term: str, iri: str) -> list[LinkCorrection]:
        """Link a stored term to an IRI by its name and its aliases, in place of their bans."""
        iri, names = self._resolved(iri), self._required(term)
        # A surname alone may be someone else's in another document.
        ids = [found.id for found in terms.find(self._db, term)]
        keys = {row["key"] for id in ids for row in profiles.aliases(self._db, id)}
        keys |= set(map(identity.key_of, ids))
        whole = [n for n in names if keys & {name_key(n.phrase), term_key(n.phrase)}] or names
        new = [LinkCorrection(name.phrase, iri) for name in whole]
        self._change(names, new, lambda old: old.banned and old.iri in (None, iri))
        return new

    def unlink(self, term: str, iri: str | None = None) -> list[LinkCorrection]:
        """Never link a stored term to this IRI, or to anything, by any spelling or alias."""
        iri = None if iri is None else self._resolved(iri)
        bans = [replace(ban, iri=iri) for ban in self._required(term)]
        self._change(bans, bans, lambda old: not old.banned and iri in (None, old.iri))
        return bans

    def corrections_of(self, phrase: str) -> list[LinkCorrection]:
        """Those of a phrase in any letter case and, where it names a term, of its other names."""
        cores = {one.core for one in self._about(phrase)}
        return [one for one in self.corrections() if one.core in cores]

    def undo(self, phrase: str) -> list[LinkCorrection]:
        """Withdraw the `corrections_of` a phrase, and say which they were."""
        return self._change(self._about(phrase), [], lambda _: True, any_case=True)

    def knows(self, iri: str) -> bool:
        """Whether the base holds a resource."""
        return bool(kb_lookup.resolve(self._db, iri))

    def check_known(self, iri: str) -> None:
        """Refuse an IRI that a loaded base lacks, and name those that it may be a slip for."""
        if self.knows(iri := self._resolved(iri)) or not self._kb.fingerprint():
            return
        words = re.split("[/#]", iri)[-1].replace("_", " ")
        near = [c.iri for m in self.mentions(words, query=True) for c in m.candidates]
        remedy = f"Did you mean {' or '.join(near[:3])}?" if near else None
        raise NotFoundError(f"the knowledge base has no {iri}", remedy=remedy)

    def _about(self, phrase: str) -> list[LinkCorrection]:
        own = (
            [] if identity.is_id(phrase) else [LinkCorrection(" ".join(phrase.split()), None, True)]
        )
        return [*own, *self._bans(phrase)]

    def _required(self, term: str) -> list[LinkCorrection]:
        if bans := self._bans(term):
            return bans
        raise InputError(f"no stored statement names {term[:80]!r}")

    def _bans(self, term: str) -> list[LinkCorrection]:
        """A ban for each way in which the stored sentences name a term."""
        check_sentence(term)
        ids = [found.id for found in terms.find(self._db, term)]
        bans: dict[str, LinkCorrection] = {}
        for wording in sorted(
            {w for row in links.occurrences(self._db, ids) for w in _wordings(row)}
        ):
            with suppress(UsageError):
                ban = LinkCorrection(stored_form.bare(" ".join(wording.split())), None, True)
                bans.setdefault(ban.id, ban)
        return list(bans.values())

    def _change(
        self,
        about: Collection[LinkCorrection],
        added: Collection[LinkCorrection],
        displaces: Callable[[LinkCorrection], bool],
        any_case: bool = False,
    ) -> list[LinkCorrection]:
        """Change some phrases' corrections and their stored links together."""

        def work(tx: Transaction) -> list[LinkCorrection]:
            removed = [
                old
                for old in (LinkCorrection(**row) for row in links.corrections(tx))
                if any(
                    old.core == one.core and (any_case or old.is_proper == one.is_proper)
                    for one in about
                )
                if displaces(old)
            ]
            rows = [asdict(new) | {"id": new.id} for new in added]
            links.replace_corrections(tx, [old.id for old in removed], rows)
            changed = [*added, *removed]
            ids = [
                row["id"]
                for row in links.all_sentences(tx)
                if any(one.is_in(row["text"]) for one in changed)
            ]
            step = link_runs.SENTENCES_A_WRITE
            for start in range(0, len(ids), step):
                link_runs.write(tx, links.mentions(tx, ids[start : start + step]))
            return removed

        return self._db.transaction(work)

    def require_base(self) -> Catalog:
        """The base, or an error that says how to load one."""
        if catalog := self._kb.catalog():
            return catalog
        remedy = "Load one with `cgneo kb load PATH`; `cgneo link --online` needs none."
        raise EmptyMemoryError("there is no knowledge base to link to", remedy=remedy)

    def _service(self, online: Online) -> "Service":
        from cg_neo4j.linking.online import SERVICES

        if online.service not in SERVICES:
            remedy = f"Choose {' or '.join(SERVICES)}."
            raise UsageError(f"there is no service {online.service!r}", remedy=remedy)
        cache = self._home / "online-links.sqlite"
        return SERVICES[online.service](cache, online.address, online.rate)

    def _resolved(self, iri: str) -> str:
        """An IRI as the base has it, past any redirect."""
        iri = iri.strip().removeprefix("<").removesuffix(">")
        if iri[:4] in _PREFIXES:
            iri = _PREFIXES[iri[:4]] + iri[4:]
        try:
            spelled = pyoxigraph.NamedNode(canonical_iri(iri)).value
            if len(spelled) > _MAX_IRI_CHARACTERS:
                raise ValueError("too long")
            if spelled in _PREFIXES.values() or re.fullmatch(r"[^:]*:/*", spelled):
                raise ValueError("a prefix alone")
        except ValueError as error:
            remedy = "Give a whole IRI, or a DBpedia name such as dbr:Paris."
            raise UsageError(f"{iri[:100]!r} is not an IRI", remedy=remedy) from error
        targets = kb_lookup.resolve(self._db, iri) or kb_lookup.resolve(self._db, spelled)
        return targets[0] if len(targets) == 1 else spelled


def _wordings(row: Row) -> list[str]:
    """A term's name in one place, and the words that link it there or would, but for a ban."""
    own = [
        (mention.start, mention.end)
        for mention in stored_form.loads(row["mentions"])
        if mention.end == row["end"] and mention.candidates[0].iri.startswith(OWN_NODE)
    ]
    return [row["name"], *(row["text"][start:end] for start, end in (*row["links"], *own))]
