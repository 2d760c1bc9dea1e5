"""The entities of the taught types in new sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from cg_neo4j.entities.keys import term_key
from cg_neo4j.graph.entities import TYPES
from cg_neo4j.graph.schema import folded_name
from cg_neo4j.learning.arrays import softmax
from cg_neo4j.reader import Analysis
from cg_neo4j.schemas.coupling import Coupler, Guess
from cg_neo4j.schemas.linear import Scores
from cg_neo4j.schemas.marks import Mark
from cg_neo4j.schemas.scanning import Scanned, Words
from cg_neo4j.schemas.sorting import Sorter, listed
from cg_neo4j.schemas.spotting import Spotter

#: A span is given a type if it is this likely to be an entity, and marked if it is this likely to
#: be one of any taught type.
LEAST_SPOTTED, _LEAST_ENTITY = 0.1, 0.33
#: What a spelling that was taught adds to the log-odds of its span, and of its type.
_KNOWN_SPAN, _KNOWN_TYPE = 2.0, 2.5
#: A span that is less likely than this is not marked even for the sake of a relation.
_LEAST_GUESSED = 0.01
#: From this chance on, a mark holds for the same words throughout its document.
_SURE = 0.6
#: So many sentences are scored at a time, which bounds the memory that a long document takes.
_BLOCK = 64
_MEASURES = ("time", "quantity")


@dataclass(frozen=True)
class Tagger:
    """`known` has the number of the type of each `spelling` that was taught."""

    types: list[str]
    known: dict[str, int]
    spotter: Spotter
    sorter: Sorter

    def marks(
        self, sentences: Sequence[tuple[int, Analysis]], coupler: Coupler | None
    ) -> list[Mark]:
        """For sentences with their numbers. The marks of one sentence do not overlap."""
        found = []
        for number, sentence, guesses in self._guessed(sentences):
            own = [
                Mark(number, words, type_, chance)
                for words, _, type_, chance in (
                    coupler.coupled(sentence, guesses) if coupler else guesses
                )
                # The reader's own times and quantities have their values, and it has seen far more.
                if type_ and type_ not in _MEASURES
            ]
            found += [*own, *self._respelled(number, sentence, own)]
        return [*found, *_repeated(sentences, found)]

    def _guessed(
        self, sentences: Sequence[tuple[int, Analysis]]
    ) -> Iterator[tuple[int, Scanned, list[Guess]]]:
        for at in range(0, len(sentences), _BLOCK):
            block = [(n, Scanned(each)) for n, each in sentences[at : at + _BLOCK]]
            spotted = self.spotter.chances([each for _, each in block], LEAST_SPOTTED, self._bonus)
            every = [(s, span) for (_, s), own in zip(block, spotted, strict=True) for span in own]
            rows = iter(self.sorter.scores(every) if every else ())
            for (number, sentence), spans in zip(block, spotted, strict=True):
                scores = np.array(list(islice(rows, len(spans))), np.float64)
                yield number, sentence, list(self._typed(sentence, spans, scores)) if spans else []

    def _bonus(self, sentence: Scanned, span: Words) -> float:
        return _KNOWN_SPAN * (spelling(sentence, span) in self.known)

    def _typed(
        self, sentence: Scanned, spans: dict[Words, float], scores: Scores
    ) -> Iterator[Guess]:
        for row, span in zip(scores, spans, strict=True):
            if (known := self.known.get(spelling(sentence, span))) is not None:
                row[known] += _KNOWN_TYPE
        chances = (np.array(list(spans.values())) * (1 - softmax(scores)[:, -1])).tolist()
        taken: set[int] = set()
        kept = []
        for at, span in sorted(
            enumerate(spans), key=lambda each: (chances[each[0]] < _LEAST_ENTITY, -spans[each[1]])
        ):
            if chances[at] >= _LEAST_GUESSED and taken.isdisjoint(range(*span)):
                taken.update(range(*span))
                kept.append((span, at))
        if not kept:
            return
        chosen, rows = zip(*sorted(kept), strict=True)
        shares = softmax(listed(scores[list(rows)], sentence.lists(chosen))[:, :-1])
        for span, at, own in zip(chosen, rows, shares, strict=True):
            weights: dict[str | None, float]
            weights = dict(zip(self.types, (chances[at] * own).tolist(), strict=True))
            # So that none and the likeliest type weigh the same at the threshold.
            weights[None] = (
                (1 - chances[at]) * float(own.max()) * _LEAST_ENTITY / (1 - _LEAST_ENTITY)
            )
            type_ = max(weights, key=weights.__getitem__)
            yield Guess(span, weights, type_, weights[type_])

    def _respelled(self, number: int, sentence: Scanned, marks: list[Mark]) -> Iterator[Mark]:
        """A taught "Person" is the built-in "person" too."""
        taught = {folded_name(type_): type_ for type_ in self.types if type_ not in TYPES}
        for (start, end), type_ in sentence.names.items():
            if type_ in taught and all(m.words[1] <= start or end <= m.words[0] for m in marks):
                yield Mark(number, (start, end), taught[type_])


def _repeated(sentences: Sequence[tuple[int, Analysis]], marks: Sequence[Mark]) -> Iterator[Mark]:
    """A noun phrase has the type that its words surely have elsewhere in the document."""
    scanned = {number: Scanned(each) for number, each in sentences}
    taken = {(mark.sentence, at) for mark in marks for at in range(*mark.words)}
    sure = sorted((mark for mark in marks if mark.chance >= _SURE), key=lambda mark: mark.chance)
    said = ((spelling(scanned[mark.sentence], mark.words), mark) for mark in sure)
    known = {term_key(words): mark for words, mark in said if words.islower()}
    for number, sentence in scanned.items() if known else ():
        for span in sorted(sentence.phrases):
            words = {(number, at) for at in range(*span)}
            if (mark := known.get(term_key(sentence.spelled(span)))) and taken.isdisjoint(words):
                taken |= words
                yield mark._replace(sentence=number, words=span)


def spelling(sentence: Scanned, span: Words) -> str:
    """A span's words with their capitals, but for one that only opens the sentence."""
    said = sentence.spelled(span)
    is_plain = not span[0] and sentence.words[sentence.head(span)].universal != "PROPN"
    return said[0].lower() + said[1:] if is_plain and not said.isupper() else said
