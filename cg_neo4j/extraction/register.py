"""The entity that each term of a document's statements stands for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from cg_neo4j.entities import times, values
from cg_neo4j.entities.classes import PRONOUNS
from cg_neo4j.entities.keys import head_key, term_key
from cg_neo4j.entities.occurrences import Occurrence
from cg_neo4j.entities.referents import Referent
from cg_neo4j.entities.resolving import Resolution
from cg_neo4j.extraction.phrases import owned
from cg_neo4j.graph.entities import Entity
from cg_neo4j.graph.readings import Pair, Reading, Statement, Term
from cg_neo4j.text.closed import POSSESSIVES, PREPOSITIONS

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

    def entity(self, offset: int, term: Term) -> Entity | None:
        identity = self._identities[offset, term]
        return self.entities[self.numbers[identity]] if identity else None

    def mention(self, offset: int, term: Term) -> Occurrence | None:
        return self._covering.get(offset + term.at)

    def exchanged(self, offset: int, reading: Reading) -> Reading:
        statements = (
            self._spelled_out(each.with_terms(lambda term: self._exchanged(offset, term)))
            for each in reading.statements
        )
        return replace(reading, statements=tuple(statements))

    def _exchanged(self, offset: int, term: Term) -> Term:
        owner = term.owner and self._exchanged(offset, term.owner)
        if not (identity := self._identities[offset, term]):
            return replace(term, key="", owner=owner)
        number = self.numbers[identity]
        entity = self.entities[number]
        form: Literal["name", "thing"] = "name" if entity.named else "thing"
        place = term.name, term.start, term.end, term.at
        return Term(entity.key, entity.head, *place, form, entity.kind, owner, number, term.id)

    def _spelled_out(self, statement: Statement) -> Statement:
        """An edge is read without its document, so it says "2024-03-05" for "Tuesday".

        Likewise a qualifier says "to Bo" for "to him", unless Bo is one of its ends.
        """
        if not statement.pairs:
            return statement
        terms = list(_terms(statement))
        resolved = {
            term.name: value
            for term in terms
            if term.entity is not None and term.type == "time" and not times.absolute(term.name)
            if (value := self.entities[term.entity].value) and not value.startswith("P")
        }
        meant: dict[str, set[int | None]] = defaultdict(set)
        for term in terms:
            if PRONOUNS.get(term.name.lower()) in ("male", "female"):
                meant[term.name].add(term.entity)
        named = {
            pronoun: number
            for pronoun, (number, *others) in meant.items()
            if number is not None and not others and self.entities[number].named
        }
        if not (resolved or named):
            return statement

        def dated(pair: Pair) -> Pair:
            for name, value in resolved.items():
                pair = pair._replace(time=pair.time and pair.time.replace(name, value))
            ends = [statement.roles[at].term for at in (pair.subject, pair.object)]
            for pronoun, number in named.items():
                if number not in (end.entity for end in ends if end):
                    name = self.entities[number].name
                    limits = (_with_name(each, pronoun, name) for each in pair.qualifiers)
                    pair = pair._replace(qualifiers=tuple(limits))
            return pair

        return replace(statement, pairs=tuple(map(dated, statement.pairs)))

    def _referent(self, offset: int, term: Term) -> Referent | None:
        mention = self.mention(offset, term)
        if not mention or _is_joined(term, mention):
            return None
        return self._owners.get(mention.number)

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
            # Where its antecedent is in no statement, "the fee" still names a thing.
            found = self._antecedent(referent, depth)
            if found or term.form == "pronoun":
                return found
        if term.form == "name":
            return self._name(term)
        key, name = term.key, term.name
        if term.owner:
            owner = self._identity(offset, term.owner, depth + 1)
            key = owned(
                term_key(term.name), replace(term, key=self._found[owner].key if owner else "")
            )
            name = _whose(self._found[owner].name, name) if owner else name
        return self._thing(name, key, term.head, referent) if key else None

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


def _is_joined(term: Term, mention: Occurrence) -> bool:
    """Whether the graph has made one name of this mention and another."""
    is_longer = term.form == mention.form == "name" and mention.text != term.name
    return is_longer and any(f"{mention.text} {joint} " in term.name for joint in ("and", "&"))


def _with_name(phrase: str, pronoun: str, name: str) -> str:
    words = phrase.split(" ")
    if pronoun not in words or pronoun.endswith(("self", "selves")):
        return phrase
    at = words.index(pronoun)
    if pronoun.lower() in POSSESSIVES and words[at + 1 :] and words[at + 1] not in PREPOSITIONS:
        return " ".join([*words[:at], _whose(name, " ".join(words[at + 1 :]))])
    return " ".join([*words[:at], name, *words[at + 1 :]])


def _whose(owner: str, thing: str) -> str:
    return f"{owner}' {thing}" if owner.endswith("s") else f"{owner}'s {thing}"


def _terms(statement: Statement) -> Iterator[Term]:
    """All that a statement has, with their owners."""
    roles = (*statement.roles, *filter(None, [statement.source]))
    for term in (*(role.term for role in roles), *statement.mentions):
        while term:
            yield term
            term = term.owner
