"""A lexicon read from RDF files, so that subnets can be scored with a base but no database."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import islice
from pathlib import Path

from cg_neo4j.downloads import file_sha256
from cg_neo4j.errors import InputError
from cg_neo4j.formats.dumps import Dump, DumpTriple, dumps_under
from cg_neo4j.kb.triples import batch_of, spelled_names
from cg_neo4j.linking.names import key_of
from cg_neo4j.progress import Progress, silent
from cg_neo4j.subnets.lexicon import Lexicon, Name, Names
from cg_neo4j.text.inflection import singulars
from cg_neo4j.text.tokens import digest

MAX_TRIPLES = 10_000_000
_BATCH = 10_000


class _Base:
    """The names and the neighbours of resources. Redirects are not followed."""

    def __init__(self) -> None:
        self.named: defaultdict[str, set[str]] = defaultdict(set)
        self.neighbours: defaultdict[str, set[str]] = defaultdict(set)
        self.labelled: set[str] = set()
        self.classes: set[str] = set()
        self.properties: set[str] = set()

    def add(self, triples: list[DumpTriple], dump: str) -> None:
        names, edges, literals = batch_of(triples, dump)
        self.properties |= {row["literal"]["property"] for row in literals}
        for name in names:
            if name["language"] is None:
                self.named[name["key"]].add(name["iri"])
                self.labelled.add(name["iri"])
        for kind in ("RELATED", "IS_A", "SUBCLASS_OF", "IN_CATEGORY"):
            for subject, predicate, value in edges.get(kind, ()):
                self.neighbours[subject].add(value)
                self.neighbours[value].add(subject)
                if kind == "RELATED":
                    self.properties.add(predicate)
                elif kind != "IN_CATEGORY":
                    self.classes.add(value)
                    if kind == "SUBCLASS_OF" or value.endswith("#Class"):
                        self.classes.add(subject)
                    elif value.endswith("Property") and "w3.org" in value:
                        self.properties.add(subject)

    def finish(self) -> None:
        for name in spelled_names((self.neighbours.keys() | self.properties) - self.labelled):
            self.named[name["key"]].add(name["iri"])

    def names(self, phrases: Collection[str]) -> Names:
        found = {}
        for phrase in phrases:
            keys = (key := key_of(phrase), *singulars(key)) if key_of(phrase) else ()
            if iris := {iri for key in keys for iri in self.named.get(key, ())}:
                others = iris - self.properties
                degree = max((len(self.neighbours.get(iri, ())) for iri in others), default=0)
                centrality = degree / max(len(self.neighbours) - 1, 1)
                is_class = not others.isdisjoint(self.classes)
                found[phrase] = Name(
                    bool(others - self.classes), centrality, is_class, others != iris
                )
        return found


def read(paths: Iterable[Path], progress: Progress = silent) -> Lexicon:
    """The lexicon of these dumps and folders of dumps. A line that cannot be read is refused."""
    base, count = _Base(), 0
    sums: list[str] = []
    for path in (file for given in paths for file in dumps_under(given)[0]):
        try:
            dump = Dump(path)
            triples = _triples(dump)
            while batch := list(islice(triples, _BATCH)):
                if (count := count + len(batch)) > MAX_TRIPLES:
                    remedy = "Load it with `cgneo kb load`, and give --loaded-kb."
                    raise InputError(f"the base has over {MAX_TRIPLES:,} triples", remedy=remedy)
                base.add(batch, str(len(sums)))
                progress(f"Reading {path.name}", dump.position, path.stat().st_size)
        except InputError as error:
            raise error.at(path) from None
        sums.append(file_sha256(path))
    base.finish()
    return Lexicon(digest(*sorted(sums)), base.names)


def _triples(dump: Dump) -> Iterator[DumpTriple]:
    for item in dump:
        if not isinstance(item, DumpTriple):
            raise InputError(item.cause, place=f"line {item.number}")
        yield item
