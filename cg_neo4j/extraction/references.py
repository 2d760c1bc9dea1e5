"""What a document adds to the evidence for an edge: how each end was resolved, and to what."""

import math
from collections.abc import Iterator
from dataclasses import replace

from cg_neo4j.entities.classes import PRONOUNS
from cg_neo4j.entities.resolving import Resolution
from cg_neo4j.extraction.confidence import reweighed
from cg_neo4j.extraction.evidence import Features
from cg_neo4j.extraction.register import Register
from cg_neo4j.graph.readings import Pair, Reading, Statement, Term
from cg_neo4j.reader import Analysis

#: More mentions than this make a thing no more of a topic.
_MOST_MENTIONS = 6


class References:
    """It takes statements whose terms are still their sentence's own."""

    def __init__(self, resolution: Resolution, register: Register):
        self._chances, self._register = resolution.chances, register

    def weighed(self, offset: int, reading: Reading, analysis: Analysis) -> Reading:
        def own(statement: Statement) -> Statement:
            if not (statement.pairs and statement.is_fact):
                return statement
            pairs = (
                reweighed(pair, self.features(offset, statement, pair), statement, analysis)
                for pair in statement.pairs
            )
            return replace(statement, pairs=tuple(pairs))

        return replace(reading, statements=tuple(map(own, reading.statements)))

    def features(self, offset: int, statement: Statement, pair: Pair) -> Features:
        found: Features = {}
        for side, number in ("subject", pair.subject), ("target", pair.object):
            term = statement.roles[number].term
            for name, value in self._of_term(offset, term) if term else ():
                for key in f"end's {name}", f"{side}'s {name}":
                    found[key] = found.get(key, 0.0) + value
        return found

    def _of_term(self, offset: int, term: Term) -> Iterator[tuple[str, float]]:
        if not (entity := self._register.entity(offset, term)):
            return
        meant = entity.kind if entity.named else "thing"
        for each in filter(None, (term, term.owner)):
            mention = self._register.mention(offset, each)
            if mention and mention.number in self._chances:
                yield "doubt", math.sqrt(max(1 - self._chances[mention.number], 0.0))
                kind = PRONOUNS.get(mention.said, "phrase").replace("female", "male")
                yield f"way {kind}", 1.0
                yield f"way {kind} {meant if each is term else 'owner'}", 1.0
        count = math.log(min(len(entity.mentions), _MOST_MENTIONS))
        yield f"mentions {entity.named}", count
        if entity.named and meant not in ("time", "quantity"):
            yield f"name {meant} {' ' in entity.key}", 1.0
            yield "retyped", float(term.form == "name" and term.type != meant)
        elif not entity.named:
            yield f"words {min(entity.key.count(' '), 3)}", 1.0
