"""The entity that each term of a document's statements stands for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cg_neo4j.entities import times, values
from cg_neo4j.entities.keys import head_key, term_key
from cg_neo4j.entities.occurrences import Occurrence
from cg_neo4j.entities.referents import Referent
from cg_neo4j.entities.resolving import Resolution
from cg_neo4j.extraction.phrases import owned
from cg_neo4j.graph.entities import Entity
from cg_neo4j.graph.readings import Pair, Reading, Statement, Term

Identity = Referent | tuple[bool, str]
"""A named referent, or else whether a term is a name, and its key."""

_THING_TYPES = ("person", "organisation", "place")
#: An owner's owner is followed so far. That also ends "its maker" where "it" is that maker.
_MOST_OWNERS = 4


class Register:
    """`entities` are in the order of their first mentions, and `numbers` has their places."""

    def __init__(self, resolution: Resolution, sentences: Sequence[tuple[int, Reading]]):
        self._owners = resolution.owners
        self._found: dict[Identity, Entity] = dict(resolution.entities.items())
        self._named = {
            key: referent
            for referent, entity in resolution.entities.items()
            for key in (*entity.aliases, entity.key)
        }
        self._covering = {
            each.sentence.offset + word.start: each
            for each in resolution.mentions
            for word in each.sentence.words[each.mention.start : each.mention.end]
        }
        terms = [
            (offset, term)
            for offset, reading in sentences
            for statement in reading.statements
            for term in _terms(statement)
        ]
        # A pronoun means all of its antecedent: "farmers who keep bees", and not just farmers.
        self._fullest = {
            offset + term.at: (offset, term)
            for offset, term in sorted(terms, key=lambda t: (bool(t[1].owner), len(t[1].name)))
            if term.form == "thing"
        }
        spans: dict[Identity, dict[int, tuple[int, int]]] = defaultdict(dict)
        self._identities: dict[tuple[int, Term], Identity | None] = {}
        for offset, term in terms:
            identity = self._identities[offset, term] = self._identity(offset, term)
            if identity and not self._is_listed(offset, term):
                spans[identity][offset + term.at] = offset + term.start, offset + term.end
        for identity, own in spans.items():
            entity = self._found[identity]
            mentions = tuple(sorted({*entity.mentions, *own.values()}))
            self._found[identity] = replace(entity, mentions=mentions)
        order = [identity for identity, entity in self._found.items() if entity.mentions]
        order.sort(key=lambda identity: self._found[identity].mentions[0])
        self.numbers = {identity: number for number, identity in enumerate(order)}
        self.entities = tuple(self._found[identity] for identity in order)

    def exchanged(self, offset: int, reading: Reading) -> Reading:
        statements = (
            self._dated(each.with_terms(lambda term: self._exchanged(offset, term)))
            for each in reading.statements
        )
        return replace(reading, statements=tuple(statements))

    def _exchanged(self, offset: int, term: Term) -> Term:
        owner = term.owner and self._exchanged(offset, term.owner)
        if not (identity := self._identities[offset, term]):
            return replace(term, key="", owner=owner)
        number = self.numbers[identity]
        entity = self.entities[number]
        return replace(
            term,
            key=entity.key,
            head=entity.head,
            form="name" if entity.named else "thing",
            type=entity.kind,
            owner=owner,
            entity=number,
        )

    def _dated(self, statement: Statement) -> Statement:
        """An edge is read without its document, so it says "2024-03-05" for "Tuesday"."""
        resolved = {
            term.name: value
            for term in _terms(statement)
            if term.entity is not None and term.type == "time" and not times.absolute(term.name)
            if (value := self.entities[term.entity].value)
        }

        def dated(pair: Pair) -> Pair:
            for name, value in resolved.items():
                pair = pair._replace(time=pair.time and pair.time.replace(name, value))
            return pair

        return replace(statement, pairs=tuple(map(dated, statement.pairs)))

    def _referent(self, offset: int, term: Term) -> Referent | None:
        mention = self._covering.get(offset + term.at)
        return self._owners.get(mention.number) if mention else None

    def _is_listed(self, offset: int, term: Term) -> bool:
        """Whether its entity has this mention already."""
        return self._referent(offset, term) in self._found

    def _identity(self, offset: int, term: Term, depth: int = 0) -> Identity | None:
        referent = self._referent(offset, term)
        if referent in self._found:
            return referent
        if depth > _MOST_OWNERS:
            return None
        if referent and referent.given:
            return self._thing(referent.given, term_key(referent.given), referent.given, referent)
        if referent and referent.noun not in (None, self._covering[offset + term.at]):
            return self._antecedent(referent, depth)
        if term.form == "name":
            return self._name(term)
        key = term.key
        if term.owner:
            owner = self._identity(offset, term.owner, depth + 1)
            key = owned(
                term_key(term.name), replace(term, key=self._found[owner].key if owner else "")
            )
        return self._thing(term.name, key, term.head, referent) if key else None

    def _antecedent(self, referent: Referent, depth: int) -> Identity | None:
        noun: Occurrence | None = referent.noun
        assert noun
        if fullest := self._fullest.get(noun.sentence.offset + noun.word.start):
            return self._identity(*fullest, depth + 1)
        return None

    def _name(self, term: Term) -> Identity:
        """That of a name which the tree shows and the reader's mentions lack."""
        if term.key in self._named:
            return self._named[term.key]
        if term.type in ("time", "quantity"):
            time = times.absolute(term.name) if term.type == "time" else None
            entity = values.measured(term.name, term.type, time)
        else:
            type_ = term.type if term.type in _THING_TYPES else "other"
            is_bare = type_ == "person" and " " not in term.key
            entity = Entity(term.name, type_, True, (), term.key, term.head, local=is_bare)
        self._found.setdefault((True, entity.key), entity)
        return True, entity.key

    def _thing(self, name: str, key: str, head: str, referent: Referent | None) -> Identity:
        type_ = referent.type if referent and referent.type in _THING_TYPES else "other"
        entity = Entity(name, type_, False, (), key, head_key(head))
        entity = self._found.setdefault((False, key), entity)
        if referent and referent.taught:
            self._found[False, key] = replace(entity, type=referent.taught, base=entity.kind)
        return False, key


def _terms(statement: Statement) -> Iterator[Term]:
    """All that a statement has, with their owners."""
    roles = (*statement.roles, *filter(None, [statement.source]))
    for term in (*(role.term for role in roles), *statement.mentions):
        while term:
            yield term
            term = term.owner
