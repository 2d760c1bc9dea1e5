"""A sentence graph as the rules for statements see it: tokens, their roles and their edges."""

import re
from collections import defaultdict

from cg_neo4j.graph import Kind, WordGraph
from cg_neo4j.knowledge import words
from cg_neo4j.knowledge.roles import Casting
from cg_neo4j.text.tokens import Token

Span = tuple[int, int]
"""The positions of a stretch's first token, and of the one after its last."""
NOTHING: Span = (0, 0)

_CONTRACTION = re.compile(
    rf"(?:{'|'.join(sorted(words.CONTRACTING))})(?=['’](?:s|re|ve|ll|d|m)$)", re.IGNORECASE
)


class Sentence:
    """`words` (in lower case), `tags`, `kinds` and `roles` have one entry more than `tokens`.

    That entry is a break, so position `size` and position -1 both stand outside the sentence. A
    pronoun with a verb on it ("they've") counts as two tokens.
    """

    def __init__(self, graph: WordGraph, *, taught: bool):
        self.text, self.taught = graph.text, taught
        self.tokens: list[Token] = []
        self.kinds: list[Kind | None] = []
        places = []
        for token, kind in zip(graph.tokens, graph.kinds, strict=True):
            places.append(len(self.tokens))
            if not token.text.isalpha() and (pronoun := _CONTRACTION.match(token.text)):
                middle = token.start + pronoun.end()
                self.tokens.append(Token(pronoun[0], token.start, middle, True))
                self.tokens.append(Token(token.text[pronoun.end() :], middle, token.end, True))
                self.kinds += [Kind.CONCEPT, Kind.RELATION]
            else:
                self.tokens.append(token)
                self.kinds.append(kind)
        self.size = len(self.tokens)
        self.kinds.append(None)
        self.sources: defaultdict[int, list[int]] = defaultdict(list)
        self.targets: defaultdict[int, list[int]] = defaultdict(list)
        for source, target in graph.edges:
            self.sources[places[target]].append(places[source])
            self.targets[places[source]].append(places[target])
        casting = Casting(self.tokens, self.kinds, taught=taught)
        self.words, self.tags, self.roles = casting.words, casting.tags, "".join(casting.roles)

    def phrase(self, span: Span) -> str:
        start, end = span
        return self.text[self.tokens[start].start : self.tokens[end - 1].end] if start < end else ""

    def before(self, at: int, skipped: str = 'A"') -> int:
        """The nearest earlier position whose role is not skipped; -1 at the start."""
        at -= 1
        while at >= 0 and self.roles[at] in skipped:
            at -= 1
        return max(at, -1)

    def after(self, at: int, skipped: str = 'A"') -> int:
        """The first position from this one on whose role is not skipped; `size` at the end."""
        while at < self.size and self.roles[at] in skipped:
            at += 1
        return min(at, self.size)

    def is_number(self, at: int) -> bool:
        return words.is_number(self.words[at])

    def is_name(self, at: int) -> bool:
        """Whether a word has a capital that the start of the sentence does not explain."""
        is_inside = 0 < at < self.size
        return self.tags[at].startswith("NNP") or (is_inside and self.tokens[at].text[0].isupper())
