"""Types and a relation decided together, where the types alone are in doubt.

"The impeller sits inside the pump" has two parts by their words, and a part and a machine by what
it says. A reading weighs the product of its types' chances, times 1 + `_GAIN` times the chance of
its likeliest relation. Only readings that differ in the two ends of one relation are tried.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations, product
from typing import NamedTuple

from cg_neo4j.entities.referents import Referent
from cg_neo4j.schemas.pairs import End, Paired
from cg_neo4j.schemas.relating import Relater, Signature
from cg_neo4j.schemas.scanning import Scanned, Words

#: A sure relation makes up for types that are this many times less likely.
_GAIN = 30.0
#: In a sentence with more entities than this, one relation more or less says little.
_MOST_ENTITIES = 4
_MOST_TRIED = 4


class Guess(NamedTuple):
    """A span, the weight of each type and of None, and the type that it has with its `chance`."""

    words: Words
    weights: dict[str | None, float]
    type: str | None
    chance: float


class Coupler(NamedTuple):
    signatures: Sequence[Signature]
    relater: Relater
    kinds: Mapping[str, str]

    def coupled(self, sentence: Scanned, guesses: list[Guess]) -> list[Guess]:
        """The guesses, which are in order and do not overlap, as the best reading has them."""
        if sum(each.type is not None for each in guesses) > _MOST_ENTITIES:
            return guesses
        changes = sorted(self._changes(guesses), key=lambda each: -each[0])[:_MOST_TRIED]
        if not changes:
            return guesses
        present = best = 1 + _GAIN * self._likeliest(sentence, guesses)
        found = guesses
        for ratio, types in changes:
            if ratio * (1 + _GAIN) <= best:
                break
            own = [each._replace(type=types.get(at, each.type)) for at, each in enumerate(guesses)]
            ends = [guesses[at].words for at in types]
            if (weight := ratio * (1 + _GAIN * self._likeliest(sentence, own, ends))) > best:
                best, chance = weight, weight / (weight + present)
                pairs = zip(guesses, own, strict=True)
                found = [new if new == old else new._replace(chance=chance) for old, new in pairs]
        return found

    def _changes(self, guesses: list[Guess]) -> Iterator[tuple[float, dict[int, str]]]:
        """Other types for a subject and an object, with their weight beside the present ones'."""
        allowed = {pair for each in self.signatures for pair in product(*each[1:])}
        ratios = [
            {
                type_: ratio
                for type_, weight in each.weights.items()
                if type_ and (ratio := weight / each.weights[each.type]) * _GAIN > 1
            }
            for each in guesses
        ]
        for a, b in permutations([at for at, own in enumerate(ratios) if own], 2):
            for one, other in product(ratios[a], ratios[b]):
                ratio = ratios[a][one] * ratios[b][other]
                is_new = (one, other) != (guesses[a].type, guesses[b].type)
                if is_new and (one, other) in allowed and ratio * _GAIN > 1:
                    yield ratio, {a: one, b: other}

    def _likeliest(
        self, sentence: Scanned, guesses: list[Guess], only: list[Words] | None = None
    ) -> float:
        """The highest chance of a relation: of any, or `only` from one span to another."""

        def is_wanted(a: End, b: End) -> bool:
            return only in (None, [a.words, b.words]) and any(s.fits(a, b) for s in self.signatures)

        ends = [
            End(words, type_, self.kinds[type_], Referent(type_), chance)
            for words, _, type_, chance in guesses
            if type_
        ]
        if not (paired := Paired(sentence, ends, is_wanted)).pairs:
            return 0.0
        return max(
            float(chance)
            for (a, b), row in zip(paired.pairs, self.relater.chances(paired), strict=True)
            for signature, chance in zip(self.signatures, row, strict=True)
            if signature.fits(ends[a], ends[b])
        )
