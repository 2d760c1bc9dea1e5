"""Where a document brings two entities together, and whether it asserts what it says there."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple

from cg_neo4j.extraction.frames import quotations
from cg_neo4j.extraction.scope import Scope
from cg_neo4j.extraction.tree import Span
from cg_neo4j.graph.entities import DocumentReading
from cg_neo4j.reader import Analysis

#: "Ada was born in Cork" takes two steps, and "Ada works as a nurse at Lumo" three.
_MOST_STEPS = 3
#: Of the sentences that have both of two entities, so many are looked at, and so many mentions of
#: each in one sentence. That keeps the cost linear in a text that repeats itself.
_MOST_SENTENCES, _MOST_MENTIONS = 12, 4


class Bond(NamedTuple):
    """The tree's `path` from a mention of one entity to one of another, in one sentence.

    A `direct` one is short and leads through no third name, so its words say how the two relate.
    """

    sentence: int
    path: list[int]
    asserted: bool
    direct: bool


class Bonds:
    """Of one document. A sentence is looked into only when it is asked about."""

    def __init__(self, document: DocumentReading, analyses: Sequence[Analysis]):
        self.document, self.analyses = document, analyses
        self._starts = [start for start, _ in document.sentences]
        self._scopes: dict[int, Scope] = {}
        #: For each entity, its mentions' offsets in each sentence that has any.
        self.mentions: list[dict[int, list[Span]]] = [{} for _ in document.entities]
        #: For each sentence, the entities that it mentions.
        self.present: defaultdict[int, list[int]] = defaultdict(list)
        for number, entity in enumerate(document.entities):
            for start, end in entity.mentions:
                at = bisect_right(self._starts, start) - 1
                if self._starts[at] + len(analyses[at].text) >= end:
                    span = start - self._starts[at], end - self._starts[at]
                    self.mentions[number].setdefault(at, []).append(span)
            for at in self.mentions[number]:
                self.present[at].append(number)

    def scope(self, sentence: int) -> Scope:
        if sentence not in self._scopes:
            offset, reading = self.document.sentences[sentence]
            first = bisect_right(self._quotations, offset, key=lambda span: span[1])
            last = bisect_left(self._quotations, (offset + len(reading.text), 0))
            own = [(start - offset, end - offset) for start, end in self._quotations[first:last]]
            self._scopes[sentence] = Scope(reading, self.analyses[sentence], own)
        return self._scopes[sentence]

    def shared(self, one: int, other: int) -> list[int]:
        """The first sentences that mention both entities."""
        return sorted(self.mentions[one].keys() & self.mentions[other].keys())[:_MOST_SENTENCES]

    def within(self, sentence: int, one: int, other: int, literally: bool = False) -> list[Bond]:
        """Those between two entities in a sentence, the shortest first."""
        scope = self.scope(sentence)
        paths = [
            scope.path(a, b)
            for a, b in product(self.words(one, sentence), self.words(other, sentence))
        ]
        return [
            Bond(sentence, path, scope.asserts(path, literally=literally), _is_direct(scope, path))
            for path in sorted(paths, key=scope.steps)
        ]

    def apart(self, one: int, other: int) -> tuple[int, ...]:
        """The nearest two sentences that mention the one and the other in the text's own voice."""
        one, other = sorted((one, other), key=lambda entity: len(self.mentions[entity]))
        for a, b in sorted(self._neighbours(one, other), key=lambda pair: abs(pair[0] - pair[1])):
            if self._presents(one, a) and self._presents(other, b):
                return min(a, b), max(a, b)
        return ()

    def _presents(self, entity: int, sentence: int) -> bool:
        return any(map(self.scope(sentence).presents, self.words(entity, sentence)))

    def words(self, entity: int, sentence: int) -> list[int]:
        """The main word of each of an entity's mentions in a sentence."""
        tree, found = self.scope(sentence).tree, []
        for start, end in self.mentions[entity].get(sentence, [])[:_MOST_MENTIONS]:
            first, last = tree.span(start, end)
            own = range(first - (first > 0 and start < tree.words[first - 1].end), last)
            found += [min(own, key=lambda at: len([*tree.line(at)]))] if own else []
        return found

    def _neighbours(self, one: int, other: int) -> Iterator[tuple[int, int]]:
        """Each sentence of the first entity, with the nearest few of the second."""
        theirs = self._places[other]
        for a in self._places[one]:
            at = bisect_left(theirs, a)
            yield from ((a, b) for b in theirs[max(at - 2, 0) : at + 2] if a != b)

    @cached_property
    def _places(self) -> list[list[int]]:
        return [sorted(own) for own in self.mentions]

    @cached_property
    def _quotations(self) -> list[Span]:
        return quotations(self.document.text)


def _is_direct(scope: Scope, path: list[int]) -> bool:
    tree = scope.tree
    if len(path) == 2 and "conj" not in (tree.arcs[at] for at in path if at != scope.top(path)):
        return True
    names = [
        at
        for at in path[1:-1]
        if tree.is_name(at)
        and tree.mentions[at] not in (tree.mentions[path[0]], tree.mentions[path[-1]])
    ]
    # The way to "Ireland" in "born in Cork, Ireland" or to "Bo" in "by Ada and Bo" is direct.
    ends = (path[0], path[-1])
    beside = {tree.heads[at] for at in ends if tree.arcs[at] in ("conj", "appos")}
    return 0 < scope.steps(path) <= _MOST_STEPS and beside.issuperset(names)
