"""`memory.ask`: a question's subnet and links, handed to the search for its answers."""

from collections.abc import Sequence
from functools import partial

from cg_neo4j.graph.subnet import Subnet
from cg_neo4j.kb.base import KnowledgeBase
from cg_neo4j.linking.catalog import Catalog
from cg_neo4j.linking.names import key_of
from cg_neo4j.memory.links import Links
from cg_neo4j.memory.subnets import Subnets
from cg_neo4j.progress import Progress
from cg_neo4j.search.answering import Inquiry
from cg_neo4j.search.answers import Result
from cg_neo4j.search.ontology import Ontology
from cg_neo4j.search.passages import Searcher
from cg_neo4j.search.reading import Readers
from cg_neo4j.search.starts import AskedBase
from cg_neo4j.store import answers
from cg_neo4j.store.database import Database
from cg_neo4j.subnets import dictionary
from cg_neo4j.subnets.methods import Method


class Asker:
    """Keeps the ontology and the reading models between questions, and never an answer."""

    def __init__(
        self,
        db: Database,
        subnets: Subnets,
        searcher: Searcher,
        kb: KnowledgeBase,
        links: Links,
        progress: Progress,
    ):
        self._db, self._subnets, self._searcher = db, subnets, searcher
        self._kb, self._links, self._progress = kb, links, progress
        self._readers = Readers(progress)
        self._ontology: tuple[Catalog, Ontology] | None = None

    def ask(self, question: str, fast: bool = False) -> Result:
        return self.inquiry(question, fast).result()

    def inquiry(self, question: str, fast: bool = False) -> Inquiry:
        """The question's candidates, before they are ranked."""
        if not fast:
            self._readers.preload()
        subnet = self._subnets.parse(question, Method.FAST if fast else Method.DEFAULT)
        dictionary.fetch(self._progress)
        lookups, readers = answers.Lookups(self._db), None if fast else self._readers
        return Inquiry(subnet, lookups, self._searcher, self._base(subnet), readers)

    def _base(self, subnet: Subnet) -> AskedBase | None:
        catalog = self._kb.catalog()
        if catalog is None:
            return None
        kept = self._ontology
        # The base gives a new catalog whenever it has changed.
        if kept is None or kept[0] is not catalog:
            kept = catalog, Ontology(answers.properties(self._db), answers.classes(self._db))
            self._ontology = kept
        return AskedBase(
            kept[1], self._links.mentions(subnet.text, query=True), partial(_named, catalog)
        )


def _named(catalog: Catalog, names: Sequence[str]) -> dict[str, str]:
    """For each name that has one, the best-known thing whose whole name it is."""
    keys = {name: key for name in names if (key := key_of(name))}
    entries = catalog.named(list(keys.values()))
    return {
        name: entry.iri
        for name, key in keys.items()
        for entry in sorted(entries[key], key=lambda entry: entry.degree)
        if entry.kind == "thing" and key_of(entry.name) == key and not entry.ambiguous
    }
