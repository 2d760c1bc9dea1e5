"""A sentence's dependency tree, with the graph's node for each word."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from copy import copy
from typing import Self

from cg_neo4j.graph import Kind, WordGraph
from cg_neo4j.reader import Analysis, Mention
from cg_neo4j.text.inflection import lemma

Span = tuple[int, int]
"""The words from one place up to another."""

ROOT = -1
SUBJECTS = ("nsubj", "nsubj:pass", "nsubj:outer", "csubj", "csubj:pass", "csubj:outer")
OBLIQUES = ("obl", "obl:agent", "obl:unmarked")
HELPERS = ("aux", "aux:pass", "cop")
NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "SYM")
_BRACKETS = {"(": ")", "[": "]", "“": "”", '"': '"', "‘": "’", "``": "''"}
_PAUSES = frozenset({",", ";", ":", "(", "[", "–", "—", "--", "-LRB-"})


class Tree:
    """Words are known by their places. Arcs may be moved, which the analysis does not see.

    `nodes` has the number of each word's node in the graph, or None. `members`, `sources` and
    `targets` have each node's words and the nodes at its edges.
    """

    def __init__(self, graph: WordGraph, analysis: Analysis):
        self.text, self.words = graph.text, analysis.words
        self.size, self._starts = len(self.words), [word.start for word in self.words]
        self.said = [word.text.lower().replace("’", "'") for word in self.words]
        self.lemmas = [lemma(word.text, word.tag).lower() for word in self.words]
        self.tags = [word.tag for word in self.words]
        self.classes = [word.universal for word in self.words]
        self.heads = [ROOT if word.head is None else word.head for word in self.words]
        self.arcs = [word.dependency for word in self.words]
        self.below: list[list[int]] = [[] for _ in range(self.size + 1)]
        for at, head in enumerate(self.heads):
            self.below[head].append(at)
        self.mentions: list[Mention | None] = [None] * self.size
        for mention in analysis.mentions:
            self.mentions[mention.start : mention.end] = [mention] * (mention.end - mention.start)

        groups, starts = graph.groups(), [token.start for token in graph.tokens]
        node_of = {token: node for node, group in enumerate(groups) for token in group}
        tokens = [bisect_right(starts, start) - 1 for start in self._starts]
        self.nodes = list(map(node_of.get, tokens))
        self.kinds = [graph.kinds[token] for token in tokens]
        self.is_word = [graph.tokens[token].is_word for token in tokens]
        self.members: list[list[int]] = [[] for _ in groups]
        for at, node in enumerate(self.nodes):
            if node is not None:
                self.members[node].append(at)
        self.sources: list[list[int]] = [[] for _ in groups]
        self.targets: list[list[int]] = [[] for _ in groups]
        for a, b in sorted({(node_of[a], node_of[b]) for a, b in graph.edges}):
            if self.members[a] and self.members[b]:
                self.sources[b].append(a)
                self.targets[a].append(b)

    def copy(self) -> Self:
        """A tree whose arcs and tags can be changed without changing these."""
        other = copy(self)
        for name in ("lemmas", "tags", "classes", "heads", "arcs", "mentions"):
            setattr(other, name, getattr(self, name)[:])
        other.below = [children[:] for children in self.below]
        return other

    def run(self, at: int) -> list[int]:
        """The nodes of the unbroken run of relations around a word."""
        start = end = at
        while start and self.kinds[start - 1] is not Kind.CONCEPT:
            start -= 1
        while end < self.size and self.kinds[end] is not Kind.CONCEPT:
            end += 1
        return sorted({node for node in self.nodes[start:end] if node is not None})

    def under(self, at: int, *arcs: str) -> list[int]:
        # Of all steps this is taken most often, and a comprehension would cost another call.
        found = []
        for child in self.below[at]:
            if self.arcs[child] in arcs:
                found.append(child)
        return found

    def first(self, at: int, *arcs: str) -> int | None:
        for child in self.below[at]:
            if self.arcs[child] in arcs:
                return child
        return None

    def line(self, at: int) -> Iterator[int]:
        """A word and its ancestors."""
        while at != ROOT:
            yield at
            at = self.heads[at]

    def top_down(self) -> list[int]:
        order = self.below[ROOT][:]
        for at in order:
            order += self.below[at]
        return order

    def subtree(self, at: int, keeps: Callable[[int], bool] | None = None) -> list[int]:
        """In order. A branch that is not kept is left out whole."""
        found = [at]
        for word in found:
            found += filter(keeps, self.below[word]) if keeps else self.below[word]
        return sorted(found)

    def hang(self, at: int, head: int, arc: str) -> None:
        """Move a word under another. If that was below it, it first takes the word's place."""
        if at == head:
            return
        if at in self.line(head):
            self._move(head, self.heads[at], self.arcs[at])
        self._move(at, head, arc)

    def _move(self, at: int, head: int, arc: str) -> None:
        self.below[self.heads[at]].remove(at)
        self.heads[at], self.arcs[at] = head, arc
        self.below[head] = sorted([*self.below[head], at])

    def tops(self, words: list[int]) -> list[int]:
        """Those of the words whose heads are not among them."""
        return [at for at in words if not words[0] <= self.heads[at] <= words[-1]]

    def main_word(self, words: list[int]) -> int:
        """The head of a stretch. Of several, the first that is nominal."""
        return max(self.tops(words) or words, key=lambda at: (self.classes[at] in NOMINAL, -at))

    def is_relation(self, at: int) -> bool:
        return self.kinds[at] is Kind.RELATION

    def is_verb(self, at: int) -> bool:
        return self.classes[at] in ("VERB", "AUX")

    def is_clause(self, at: int) -> bool:
        """Whether a word is a verb, or what a copula says."""
        return self.is_verb(at) or self.first(at, "cop") is not None

    def is_name(self, at: int) -> bool:
        """A name in the narrow sense: no time or quantity."""
        if (mention := self.mentions[at]) and mention.form == "name":
            return mention.type not in ("time", "quantity") and self.classes[at] != "ADJ"
        return self.classes[at] == "PROPN"

    def is_he_or_she(self, at: int) -> bool:
        return self.said[at] in ("he", "she")

    def type(self, at: int) -> str:
        return mention.type if (mention := self.mentions[at]) else "other"

    def is_apart(self, at: int) -> bool:
        """Whether a comma, a dash or a bracket parts a word's branch from its head."""
        words = self.subtree(at)
        if at < self.heads[at]:
            return not _PAUSES.isdisjoint(self.said[words[-1] : words[-1] + 2])
        return not _PAUSES.isdisjoint(self.said[max(words[0] - 1, 0) : words[0] + 1])

    def marker(self, at: int) -> str:
        """The prepositions or conjunctions before a phrase: "out of", "as long as"."""
        if not self.below[at]:
            return ""
        words = []
        # In "if it is in use", the preposition belongs to what is said.
        is_said = self.first(at, "mark") is not None and self.first(at, "cop") is not None
        for child in self.below[at]:
            arc, tag = self.arcs[child], self.tags[child]
            if ((arc == "mark" or (arc == "case" and not is_said)) and tag != "POS") or (
                tag == "WRB" and child < at
            ):
                words += [self.said[word] for word in (child, *self.under(child, "fixed"))]
        return " ".join(words)

    def trimmed(self, start: int, end: int) -> Span:
        """Without marks at its ends, but for those that pair with one inside."""
        while start < end and self.classes[start] == "PUNCT":
            start += 1
        while start < end and self.classes[end - 1] == "PUNCT":
            end -= 1
        inside = self.said[start:end]
        for opening, closing in _BRACKETS.items() if "PUNCT" in self.classes[start:end] else ():
            surplus = inside.count(opening) - inside.count(closing)
            if opening == closing:
                surplus = inside.count(opening) % 2
            if surplus > 0 and self.said[end : end + 1] == [closing]:
                end += 1
            elif surplus and start and self.said[start - 1] == opening:
                start -= 1
        return start, end

    def offsets(self, span: Span) -> Span:
        start, end = span
        return (self.words[start].start, self.words[end - 1].end) if start < end else (0, 0)

    def span(self, start: int, end: int) -> Span:
        """The words between two offsets."""
        return bisect_left(self._starts, start), bisect_left(self._starts, end)

    def phrase(self, span: Span) -> str:
        start, end = self.offsets(span)
        return self.text[start:end]
