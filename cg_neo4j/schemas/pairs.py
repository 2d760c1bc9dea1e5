"""What a sentence says of each ordered pair of its entities, as features."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cg_neo4j.entities.referents import Referent
from cg_neo4j.reader import Mention, network
from cg_neo4j.reader.analysis import Floats
from cg_neo4j.reader.pairs import places, relation_inputs
from cg_neo4j.schemas.linear import Features, unit
from cg_neo4j.schemas.scanning import Scanned, Words, pooled

#: The weights of the built-in head's view of the pair, of the two ends' vectors, and of the words
#: that join them: in the sentence, and in the vocabulary.
_HEAD, _ENDS, _JOINING, _LEXICAL = 2.0, 0.7, 1.0, 1.5
#: Two mentions are a pair if fewer than so many stand between them.
_REACH = 24
_CONTENT = ("VERB", "NOUN", "ADJ", "ADV")


class End(NamedTuple):
    """A mention of an `entity`, with its type, the `chance` of that and the built-in `kind`."""

    words: Words
    type: str
    kind: str
    entity: Referent
    chance: float


class Paired:
    """A sentence's `pairs` of `ends`, by their places in order, and the ends' `lists`."""

    def __init__(self, sentence: Scanned, ends: Sequence[End], wanted: Callable[[End, End], bool]):
        self.sentence, self.ends = sentence, ends
        self.pairs = [
            (a, b)
            for a, one in enumerate(ends)
            for b in range(max(a - _REACH, 0), min(a + _REACH + 1, len(ends)))
            if one.entity != ends[b].entity and wanted(one, ends[b])
        ]
        self.lists = sentence.lists([end.words for end in ends])
        self._heads = [sentence.head(end.words) for end in ends]
        self._inside = {at for end in ends for at in range(*end.words)}

    def features(self) -> Features:
        """For a sentence that has pairs."""
        sentence, hidden = self.sentence, self._hidden()
        own = [_ENDS * pooled(sentence.vectors, range(*end.words)) for end in self.ends]
        rows, names = [], []
        for a, b in self.pairs:
            steps, joining = self.route(a, b)
            head = [_HEAD * hidden[a, b], _HEAD * hidden[b, a]]
            said = _JOINING * pooled(sentence.vectors, joining)
            words = _LEXICAL * pooled(sentence.lexical, joining)
            rows.append(np.concatenate([*head, own[a], own[b], said, words]))
            names.append(list(self._names(a, b, steps, joining)))
        return Features(np.array(rows, np.float32), names)

    def route(self, a: int, b: int) -> tuple[list[str], list[int]]:
        """The arcs from one end to the other, past their lists, and the words on the way."""
        sentence = self.sentence
        one, other = (sentence.first(self._heads[at]) for at in (a, b))
        if one == other:
            one, other = self._heads[a], self._heads[b]
        up, top, down = sentence.path(one, other)
        steps = [f"{sentence.marker(at)}<" for at in up]
        steps += [f"{sentence.marker(at)}>" for at in down]
        way = [*up, top, *down]
        # "A and B married" has its verb above the path.
        way += list(sentence.line(top))[1:2] * (len(way) == 2)
        way += [c for at in way for c in sentence.under(at, "case", "compound:prt", "xcomp")]
        way += [
            c for c in sentence.under(top, "obj", "amod", "compound") if top not in self._inside
        ]
        return steps, sorted({at for at in way if at not in self._inside})

    def _names(self, a: int, b: int, steps: list[str], joining: list[int]) -> Iterator[str]:
        sentence, one, other = self.sentence, self.ends[a], self.ends[b]
        left, right = sorted((a, b))
        side, types = "<>"[a < b], f"{one.type}|{other.type}"
        between = range(self.ends[left].words[1], self.ends[right].words[0])
        crossed = set(self.lists[left + 1 : right]) - {self.lists[a], self.lists[b]}
        is_listed, length = self.lists[a] == self.lists[b], min(len(steps), 7)
        yield from (f"types {types}", f"types {types} {side}", f"types {types} {is_listed}")
        yield from (f"subject {one.type}", f"object {other.type}")
        yield f"kinds {one.kind} {other.kind} {side}"
        yield f"listed {is_listed} {one.type == other.type}"
        yield from (f"steps {length}", f"near {length < 3} {side}", f"far {length > 4}")
        yield f"apart {len(between).bit_length()} {side}"
        yield f"crossed {min(len(crossed), 3)}"
        passed = {self.ends[at].type for at in range(left + 1, right) if self.lists[at] in crossed}
        yield f"passed {one.type in passed} {other.type in passed}"
        yield f"subjects {sum(step.startswith('nsubj') for step in steps)}"
        yield from (f"path {steps}", f"first {steps[:1]}", f"last {steps[-1:]}")
        yield from (f"step {step}" for step in dict.fromkeys(steps))
        yield from (f"turn {turn}" for turn in pairwise(steps))
        words = (sentence.words[at] for at in joining)
        for lemma in (word.lemma.lower() for word in words if word.universal in _CONTENT):
            yield from (f"by {lemma}", f"by {lemma} {side}")
        if len(between) < 4:
            yield f"between {sentence.said[between.start : between.stop]} {side}"
        if between:
            yield f"after {sentence.said[between[0]]} {side}"
            yield f"before {sentence.said[between[-1]]} {side}"

    def _hidden(self) -> Floats:
        """The last layer but one of the built-in head, for each pair of ends."""
        mentions = [Mention(*end.words, "name", end.kind) for end in self.ends]
        found = places([([word.text for word in self.sentence.words], mentions)])
        inputs = relation_inputs(found, [[at] for at in range(len(mentions))])
        vectors = self.sentence.analysis.vectors
        _, hidden = network.call("relations", vectors=vectors, **inputs)
        return unit(hidden)
