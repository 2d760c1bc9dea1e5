"""`memory.ask`: a question's subnet, matched against the statements and the knowledge base."""

from functools import partial

from cg_neo4j.linking.catalog import Catalog
from cg_neo4j.linking.names import key_of
from cg_neo4j.memory.kb import KnowledgeBase
from cg_neo4j.memory.links import Links
from cg_neo4j.memory.subnets import Subnets
from cg_neo4j.progress import Progress
from cg_neo4j.search import answering
from cg_neo4j.search.answers import Result
from cg_neo4j.search.ontology import Ontology
from cg_neo4j.search.wording import Wording
from cg_neo4j.store import answers
from cg_neo4j.store.database import Database
from cg_neo4j.subnets.methods import Method
from cg_neo4j.text import wordnet
from cg_neo4j.text.encoder import Encoder
from cg_neo4j.text.queries import check_query


class Asker:
    """Keeps the ontology and the words' vectors between questions, and never an answer."""

    def __init__(
        self, db: Database, subnets: Subnets, kb: KnowledgeBase, links: Links, progress: Progress
    ):
        self._db, self._subnets, self._kb, self._links = db, subnets, kb, links
        self._progress = progress
        self._encoded = Wording(None)
        self._ontology: tuple[Catalog, Ontology] | None = None

    def ask(self, question: str, fast: bool = False) -> Result:
        check_query(question)
        subnet = self._subnets.parse(question, Method.FAST if fast else Method.DEFAULT)
        wordnet.load(self._progress)
        if not fast and not self._encoded.has_encoder:
            self._encoded = Wording(Encoder.load(self._progress))
        wording = Wording(None) if fast else self._encoded
        return answering.answer(subnet, answers.Lookups(self._db), wording, self._base(question))

    def _base(self, question: str) -> answering.Base | None:
        catalog = self._kb.catalog()
        if catalog is None:
            return None
        kept = self._ontology
        # The base gives a new catalog whenever it has changed.
        if kept is None or kept[0] is not catalog:
            kept = catalog, Ontology(answers.properties(self._db), answers.classes(self._db))
            self._ontology = kept
        mentions = self._links.mentions(question, query=True)
        return answering.Base(kept[1], mentions, partial(_named, catalog))


def _named(catalog: Catalog, name: str) -> str | None:
    """The best-known thing whose whole name this is."""
    key = key_of(name)
    entries = catalog.named([key])[key] if key else ()
    things = [e for e in entries if e.kind == "thing" and key_of(e.name) == key and not e.ambiguous]
    return max(things, key=lambda entry: entry.degree).iri if things else None
