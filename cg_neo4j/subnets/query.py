"""A query cut into tagged tokens, and its subnet in terms of them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cg_neo4j.graph.subnet import Form, Keyword, Span, Subnet
from cg_neo4j.reader import Analysis, analyse
from cg_neo4j.text.tokens import Token

FORMS = tuple(Form)

_POSSESSIVE = re.compile(r"(?<=\w)['’][sS]$")


class TokenTree(NamedTuple):
    """A subnet whose spans count tokens, in the order of the query."""

    spans: tuple[Span, ...]
    forms: tuple[Form, ...]
    parents: tuple[int | None, ...]


@dataclass(frozen=True, slots=True)
class Query:
    """`words` are the tokens in lower case, and `tags` their parts of speech."""

    text: str
    tokens: tuple[Token, ...]
    words: tuple[str, ...]
    tags: tuple[str, ...]
    analysis: Analysis

    @classmethod
    def of(cls, text: str, fast: bool = True) -> "Query":
        return cls.read(analyse([text], fast=fast)[0])

    @classmethod
    def read(cls, analysis: Analysis) -> "Query":
        """A possessive is a token of its own, since keywords leave it out."""
        tokens = tuple(part for token in analysis.tokens for part in _parted(token))
        words = tuple(token.text.lower().replace("’", "'") for token in tokens)
        return cls(analysis.text, tokens, words, tuple(analysis.tags(tokens)), analysis)

    def __len__(self) -> int:
        return len(self.tokens)

    @property
    def has_words(self) -> bool:
        return any(token.is_word for token in self.tokens)

    def offsets(self, span: Span) -> Span:
        return self.tokens[span[0]].start, self.tokens[span[1] - 1].end

    def phrase(self, span: Span) -> str:
        return self.text[slice(*self.offsets(span))]

    def subnet(self, tree: TokenTree) -> Subnet:
        nodes = (
            Keyword(self.phrase(span), form, *self.offsets(span), parent)
            for span, form, parent in zip(*tree, strict=True)
        )
        return Subnet(self.text, tuple(nodes))

    def tree(self, subnet: Subnet) -> TokenTree:
        """A subnet of this text, with each keyword widened to whole tokens.

        Keywords that share a token become one, in the place of whichever is nearest the root.
        """
        owners: dict[int, int] = {}
        stands_for: dict[int | None, int] = {}
        spans: dict[int, Span] = {}
        for position, _ in subnet.walk():
            node = subnet.nodes[position]
            touched = [
                at for at, t in enumerate(self.tokens) if t.start < node.end and node.start < t.end
            ]
            if free := [at for at in touched if at not in owners]:
                owners.update(dict.fromkeys(free, position))
                spans[position] = free[0], free[-1] + 1
            stands_for[position] = owners[(free or touched)[0]]
        order: Sequence[int] = sorted(spans, key=spans.__getitem__)
        above = (subnet.nodes[position].parent for position in order)
        return TokenTree(
            tuple(spans[position] for position in order),
            tuple(subnet.nodes[position].form for position in order),
            tuple(None if at is None else order.index(stands_for[at]) for at in above),
        )


def _parted(token: Token) -> Iterator[Token]:
    if token.is_word and _POSSESSIVE.search(token.text):
        yield Token(token.text[:-2], token.start, token.end - 2, True)
        yield Token(token.text[-2:], token.end - 2, token.end, False)
    else:
        yield token
