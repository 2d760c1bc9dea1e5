"""`Memory`. Its methods import what they need, so that each command starts quickly."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Self

from cg_neo4j.errors import InputError
from cg_neo4j.folders import home_folder
from cg_neo4j.graph import Graph
from cg_neo4j.graph.entities import DocumentReading
from cg_neo4j.graph.readings import Reading
from cg_neo4j.memory import connecting
from cg_neo4j.memory.parsers import Parsers
from cg_neo4j.memory.parsing import ControllerChoice, Parser
from cg_neo4j.progress import Progress, silent
from cg_neo4j.store.database import Database

if TYPE_CHECKING:
    import neo4j
    import rdflib

    from cg_neo4j.browsing.library import Library
    from cg_neo4j.formats.rdf.mapping import Choices
    from cg_neo4j.graph.annotations import Annotation
    from cg_neo4j.graph.documents import Document, StoredGraph
    from cg_neo4j.graph.nesting import RoleGraph
    from cg_neo4j.graph.passages import Passage
    from cg_neo4j.graph.subnet import Subnet
    from cg_neo4j.kb.base import KnowledgeBase
    from cg_neo4j.memory.aliases import Aliases
    from cg_neo4j.memory.asking import Asker
    from cg_neo4j.memory.correcting import Corrections
    from cg_neo4j.memory.explaining import Explanation
    from cg_neo4j.memory.exploring import Terms
    from cg_neo4j.memory.forgetting import Forgotten
    from cg_neo4j.memory.links import Links
    from cg_neo4j.memory.reading import ReadReport
    from cg_neo4j.memory.relations import Relations
    from cg_neo4j.memory.schemas import OwnSchema
    from cg_neo4j.memory.status import Status
    from cg_neo4j.memory.subnets import Subnets
    from cg_neo4j.memory.teaching import Ingested
    from cg_neo4j.search.answers import Result
    from cg_neo4j.search.matching import Match
    from cg_neo4j.search.passages import Searcher
    from cg_neo4j.store.backups import Contents, Restored


class Memory:
    """What cgneo has learned and read, in one Neo4j database.

    That is the database of `driver`, else of `uri`, else of the `NEO4J_*` variables, else of a
    private server under `home`, started at first use. Every failure is a `CgneoError`.
    """

    def __init__(
        self,
        home: str | Path | None = None,
        *,
        uri: str | None = None,
        username: str | None = None,
        password: str | None = None,
        database: str | None = None,
        driver: neo4j.Driver | None = None,
        progress: Progress = silent,
    ):
        self.home = Path(home).expanduser().resolve() if home else home_folder()
        self.progress = progress
        self.database = Database(
            lambda: connecting.address(self.home, uri, username, password, progress),
            driver=driver,
            name=database,
            progress=progress,
        )
        self._choice = ControllerChoice()
        self._parsers = Parsers(self.database, self.home, progress)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection. A private server runs on until it has been idle for an hour."""
        self.database.close()

    def using(
        self, controller: str = "default", *, encoder: str | None = None, seed: int = 0
    ) -> Self:
        """The same memory and connection, parsing with another controller, such as "fast"."""
        view = copy.copy(self)
        view._choice = ControllerChoice(controller, encoder, seed)
        return view

    # Teaching. Each verdict reaches the stored sentences with its text at once.

    def ingest(
        self, *paths: str | Path, starter: bool = False, news_corpus: bool = False
    ) -> Ingested:
        """Learn from files and folders. A faulty file teaches nothing, and is in `errors`."""
        from cg_neo4j.memory import teaching

        return teaching.ingest(
            self.database, paths, starter, news_corpus, self.progress, self._parsers
        )

    def teach(self, *given: Graph | Subnet | Annotation | str) -> Ingested:
        """Learn graphs, subnets, annotations or typed lines. They replay from then on."""
        from cg_neo4j.memory import teaching

        return teaching.teach(self.database, given, self.progress, self._parsers)

    def accept(self, parse: Graph | str) -> Graph:
        """Reward a graph, or a sentence's present parse, so that it replays from now on."""
        graph = self._graph(parse)
        self.teach(graph)
        return graph

    def reject(self, parse: Graph | str) -> Graph:
        """Penalise a graph, or a sentence's present parse, so that it is never given again."""
        from cg_neo4j.memory import teaching

        graph = self._graph(parse)
        teaching.reject(self.database, graph, self._parsers)
        return graph

    def undo(self, text: str) -> bool:
        """Take back the last example taught for a text or, if there is none, its rejections."""
        from cg_neo4j.memory import teaching

        return teaching.undo(self.database, text, self._parsers)

    def forget(
        self,
        *names: str | Path,
        starter: bool = False,
        dry_run: bool = False,
        before_loss: Callable[[Sequence[str]], object] | None = None,
    ) -> Forgotten:
        """Remove documents, the examples in files, or all that was taught about some texts.

        If your additions would go too, they are first handed to `before_loss`, which may raise to
        stop it. By default that is a `UserWarning`.
        """
        from cg_neo4j.memory import forgetting

        tell = before_loss or forgetting.warn
        given = [str(name) for name in names]
        return forgetting.forget(self.database, given, starter, dry_run, tell, self._parsers)

    # Parsing

    def parse(self, text: str, *, links: bool = False) -> list[Reading]:
        """Split a text into sentences and parse each. Nothing is stored."""
        from cg_neo4j.text.cleaning import cleaned
        from cg_neo4j.text.sentences import split

        text = cleaned(text)
        return list(self.parse_each((text[start:end] for start, end in split(text)), links=links))

    def parse_each(self, sentences: Iterable[str], *, links: bool = False) -> Iterator[Reading]:
        """A stream with one reading for each sentence. One that is refused has an `error`.

        Sentences are taken 32 at a time.
        """
        readings = self.parser().read(sentences)
        return (self.links.annotate([r])[0] for r in readings) if links else readings

    def parse_document(
        self,
        text: str,
        *,
        date: str | None = None,
        links: bool = False,
        min_confidence: float | None = None,
    ) -> DocumentReading:
        """A document's entities, statements and relations. Nothing is stored.

        "Tuesday" and "last year" count from `date`. `min_confidence` is that of a relation.
        """
        return next(
            self.parse_documents([text], date=date, links=links, min_confidence=min_confidence)
        )

    def parse_documents(
        self,
        texts: Iterable[str],
        *,
        date: str | None = None,
        links: bool = False,
        min_confidence: float | None = None,
    ) -> Iterator[DocumentReading]:
        """A stream of `parse_document` for each text, which is quicker where they are short."""
        from cg_neo4j.memory import documents

        linker = self.links if links else None
        return documents.parse(self.database, self.parser(), texts, date, min_confidence, linker)

    def roles(self, text: str, *, date: str | None = None) -> list[RoleGraph]:
        """Each sentence of a text as Sowa draws it, with pronouns resolved. Nothing is stored."""
        from cg_neo4j.roles import of_document

        return of_document(self.parse_document(text, date=date))

    def explain(self, sentence: str) -> Explanation:
        """A sentence's statements, and its graph with probabilities, counts and near examples."""
        from cg_neo4j.memory import explaining

        return explaining.explain(self.database, self.parser(), sentence)

    def parser(self) -> Parser:
        """The parser of the present examples and verdicts, kept until they change.

        A memory that was taught no sentence first takes the starter, unless it has forgotten that.
        """
        return self._parsers.of(self._choice)

    # Reading

    def read(
        self,
        *inputs: str | Path | Document,
        lines: bool = False,
        text_column: str | None = None,
        format: str | None = None,
        workers: int = 1,
        scheduler: str | None = None,
        min_confidence: float | None = None,
    ) -> ReadReport:
        """Parse and store files, folders, URLs or `Document`s. Faults are in `errors`.

        `min_confidence` is that of a relation. Each document keeps it through a reparse.
        """
        from cg_neo4j.memory import reading

        run = reading.Run(self.database, self.parser(), self.progress, workers, scheduler)
        report = run.read(reading.items(inputs, text_column, format, lines), lines, min_confidence)
        report.gone = sorted({*report.gone, *reading.gone_from(self.database, inputs)})
        return report

    def read_cypher(
        self,
        query: str,
        *,
        lines: bool = False,
        workers: int = 1,
        scheduler: str | None = None,
        min_confidence: float | None = None,
    ) -> ReadReport:
        """Read the text of your own nodes, and join each document to its node by `READ_FROM`.

        The query is run read-only. It returns `node` and `text`, and may return an `id` that
        outlasts a move to another database. Its other columns are the document's fields.
        """
        from cg_neo4j.memory import reading
        from cg_neo4j.store import own_nodes

        run = reading.Run(self.database, self.parser(), self.progress, workers, scheduler)
        report = run.read(own_nodes.items(self.database, query), lines, min_confidence)
        report.gone = own_nodes.gone(self.database)
        return report

    def reparse(
        self, *, workers: int = 1, scheduler: str | None = None, min_confidence: float | None = None
    ) -> ReadReport:
        """Parse again the stored text that another controller, or an earlier memory, parsed.

        With `min_confidence`, every document takes that as the least of its relations.
        """
        from cg_neo4j.memory import reading

        run = reading.Run(self.database, self.parser(), self.progress, workers, scheduler)
        return run.reparse(min_confidence)

    def restate(self, texts: Iterable[str]) -> int:
        """Parse and store at once the stored sentences with these texts. Says how many there were.

        Each goes to the controller that read it, which is not fitted for a taught sentence.
        """
        return self._parsers.restate(texts)

    # Querying

    def search(self, query: str, limit: int = 5) -> list[Passage]:
        """The best passages for any text, each with its document, entities and facts."""
        return self._searcher.search(query, limit, fast=self._choice.controller == "fast")

    def ask(self, question: str) -> Result:
        """Ranked answers, with evidence, from the documents and the base. There may be none."""
        return self._asker.ask(question, fast=self._choice.controller == "fast")

    def cypher(
        self, query: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False
    ) -> list[dict[str, Any]]:
        """The rows of a query, or of a bundled recipe by its name, as plain values."""
        return list(self.cypher_rows(query, parameters, write=write))

    def cypher_rows(
        self, query: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False
    ) -> Iterator[dict[str, Any]]:
        """As `cypher`, but streamed. The query has run to its end only when the rows have."""
        from cg_neo4j.memory import querying

        return querying.run(self.database, query, parameters or {}, write)

    def match(
        self,
        pattern: str,
        *,
        widen: bool = False,
        negated: bool = False,
        starter: bool = False,
        limit: int | None = None,
    ) -> list[Match]:
        """The stored graphs that a pattern such as `[?x] (causes) [cancer]` projects into.

        `widen` lets a concept find its WordNet kinds. `negated` and `starter` also admit what a
        sentence denies, and the bundled examples. Without a `limit`, a pattern of variables alone
        stops at its 10,000 surest matches.
        """
        from cg_neo4j.search import matching, patterns

        parsed = patterns.Pattern.parse(pattern)
        return matching.matches(
            self.database, parsed, widen=widen, negated=negated, starter=starter, limit=limit
        )

    def graphs(
        self, documents: Sequence[str] = (), *, taught: bool = False, min_confidence: float = 0.0
    ) -> Iterator[StoredGraph]:
        """Every stored graph, or those of some documents, or the examples alone."""
        from cg_neo4j.memory import exporting

        return exporting.graphs(self.database, documents, taught, min_confidence)

    def export(
        self,
        output: str | Path | BinaryIO,
        format: str = "turtle",
        *,
        view: str = "full",
        base: str | None = None,
        documents: Sequence[str] = (),
        taught: bool = False,
        min_confidence: float = 0.0,
        fields: Sequence[str] = (),
        mapping: Choices | None = None,
    ) -> None:
        """Stream `graphs` and the taught subnets. A file is replaced only by a whole export.

        The `view` "roles" gives Sowa's graphs in any format. In RDF, "simple" gives entities,
        relations and facts, and "ontology" the taught schema. `mapping` gives types and properties
        IRIs of your own: by their names, or as a file in OWL.
        Of the documents' other columns and metadata, only the `fields` go out; "*" names all.
        """
        from cg_neo4j.memory.exporting import Export

        Export(
            db=self.database,
            subnets=self.subnets.exported,
            view=view,
            base=base,
            documents=documents,
            taught=taught,
            min_confidence=min_confidence,
            fields=fields,
            mapping=mapping,
        ).write(output, format)

    def rdf(
        self,
        view: str = "simple",
        *,
        base: str | None = None,
        documents: Sequence[str] = (),
        min_confidence: float = 0.0,
        fields: Sequence[str] = (),
        mapping: Choices | None = None,
    ) -> rdflib.Graph:
        """The triples that `export` writes. The graph knows the usual prefixes, such as `dbo:`."""
        from cg_neo4j.memory.exporting import Export

        return Export(
            db=self.database,
            subnets=self.subnets.exported,
            view=view,
            base=base,
            documents=documents,
            taught=False,
            min_confidence=min_confidence,
            fields=fields,
            mapping=mapping,
        ).in_rdflib()

    def status(self) -> Status:
        from cg_neo4j.memory.status import status

        return status(self.database)

    def backup(self, path: str | Path) -> Contents:
        """Write the whole memory to one file, which restores on any server. Writers wait."""
        from cg_neo4j.store import backups

        return backups.save(self.database, Path(path), self.progress)

    def restore(
        self,
        path: str | Path,
        *,
        replace: bool = False,
        before_loss: Callable[[Sequence[str]], object] | None = None,
    ) -> Restored:
        """Load a backup into an empty memory, or with `replace` in place of all that it holds.

        Your additions that the backup lacks are first handed to `before_loss`, as by `forget`.
        """
        from cg_neo4j.memory import forgetting
        from cg_neo4j.store import backups

        tell = before_loss or forgetting.warn
        return backups.restore(self.database, Path(path), replace, self.progress, tell)

    def purge(self) -> bool:
        """Erase what was forgotten from the home's files, and say whether a store was among them.

        The private server's store is written anew, with all that it holds now, and the caches are
        deleted. Another server's files are out of reach.
        """
        from cg_neo4j.memory import purging

        self.close()
        self._parsers.clear()
        return purging.purge(self.home, self.progress)

    # The other areas

    @cached_property
    def aliases(self) -> Aliases:
        from cg_neo4j.memory.aliases import Aliases

        return Aliases(self.database)

    @cached_property
    def corrections(self) -> Corrections:
        from cg_neo4j.memory.correcting import Corrections

        return Corrections(self.database, self._parsers)

    @cached_property
    def kb(self) -> KnowledgeBase:
        from cg_neo4j.kb.base import KnowledgeBase

        return KnowledgeBase(self.database, self.progress)

    @cached_property
    def library(self) -> Library:
        from cg_neo4j.browsing.library import Library

        return Library(self.database)

    @cached_property
    def links(self) -> Links:
        from cg_neo4j.memory.links import Links

        return Links(self.database, self.kb, self.home, self.progress)

    @cached_property
    def schema(self) -> OwnSchema:
        from cg_neo4j.memory.schemas import OwnSchema

        return OwnSchema(self)

    @cached_property
    def relations(self) -> Relations:
        from cg_neo4j.memory.relations import Relations

        return Relations(self.database, self._parsers)

    @cached_property
    def subnets(self) -> Subnets:
        from cg_neo4j.memory.subnets import Subnets

        return Subnets(
            self.database,
            self.home,
            self.kb,
            lambda text: self.links.find(text, query=True),
            self.progress,
        )

    @cached_property
    def terms(self) -> Terms:
        from cg_neo4j.memory.exploring import Terms

        return Terms(self.database, self.links)

    @cached_property
    def _searcher(self) -> Searcher:
        from cg_neo4j.search.passages import Searcher

        return Searcher(self.database)

    @cached_property
    def _asker(self) -> Asker:
        from cg_neo4j.memory.asking import Asker

        return Asker(
            self.database, self.subnets, self._searcher, self.kb, self.links, self.progress
        )

    def _graph(self, parse: Graph | str) -> Graph:
        if isinstance(parse, Graph):
            return parse
        [reading] = self.parse_each([parse.strip()])
        if reading.error or not reading.graph.nodes:
            raise InputError(reading.error or "the sentence has no concept or relation")
        return reading.graph
