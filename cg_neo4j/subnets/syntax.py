"""The reader's tree and names, in terms of a query's tokens."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping

from cg_neo4j.graph.subnet import Span
from cg_neo4j.subnets.query import Query


def overlaps(template: str, span: Span, marked: Mapping[Span, object]) -> Iterator[str]:
    """A feature for each marked stretch that a span touches, with how their two ends compare."""
    start, end = span
    for (a, b), mark in marked.items():
        if a < end and start < b:
            yield f"{template} {(start > a) - (start < a)} {(end > b) - (end < b)} {mark}"


class QuerySyntax:
    """Each list has an entry for each token.

    `types` has the type of the name that a token is in, or nothing.
    """

    def __init__(self, query: Query) -> None:
        analysis = query.analysis
        starts = [token.start for token in query.tokens]
        owners = [bisect_right(starts, word.start) - 1 for word in analysis.words]
        principals = [analysis.words[at] for at in analysis.principals(query.tokens)]
        self.heads = [None if word.head is None else owners[word.head] for word in principals]
        self.dependencies = [word.dependency for word in principals]
        self.types, self._things = [""] * len(query), [""] * len(query)
        self._names: dict[Span, str] = {}
        for first, last, form, type_ in analysis.mentions:
            start, end = owners[first], owners[last - 1] + 1
            (self.types if form == "name" else self._things)[start:end] = [type_] * (end - start)
            if form == "name":
                self._names[start, end] = type_

    def token(self, at: int) -> list[str]:
        opens = any(start == at for start, _ in self._names)
        head = self.heads[at]
        reach = 0 if head is None else max(min(head - at, 3), -3)
        return [
            f"mention {self.types[at]} {opens} {self._things[at]}",
            f"depends {self.dependencies[at]} {reach}",
        ]

    def stretch(self, span: Span) -> list[str]:
        """How a stretch lies in the tree, and among the names."""
        start, end = span
        tops, length = self._tops(span), min(end - start, 3)
        top, heads, named = tops[-1], self.heads, self.dependencies
        cut_off = start > 0 and heads[start - 1] in range(start, end) and named[start - 1]
        features = [
            f"tops {min(len(tops), 3)} {named[top]} {length} {heads[top] == end}",
            f"cut-off {cut_off} {length}",
        ]
        if len(tops) == 1 and 1 < end - start <= 4:
            features.append(f"inner {[at != top and named[at] for at in range(start, end)]}")
        return features + list(overlaps("overlap", span, self._names))

    def top(self, span: Span) -> int:
        """The token that heads a stretch."""
        return self._tops(span)[-1]

    def _tops(self, span: Span) -> list[int]:
        tokens = range(*span)
        return [at for at in tokens if self.heads[at] not in tokens] or [tokens[-1]]

    def path(self, one: int, other: int) -> tuple[list[int], list[int]]:
        """From each of two tokens up to the first that is above both."""
        ours, theirs = self._above(one), self._above(other)
        while len(ours) > 1 and len(theirs) > 1 and ours[-2] == theirs[-2]:
            ours, theirs = ours[:-1], theirs[:-1]
        return ours, theirs

    def _above(self, at: int) -> list[int]:
        chain = [at]
        # A token of several words can close a circle that the words' tree does not have.
        while (head := self.heads[chain[-1]]) is not None and head not in chain:
            chain.append(head)
        return chain
