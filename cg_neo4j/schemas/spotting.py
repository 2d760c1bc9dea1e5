"""Where entities begin and end, as the examples draw them: a semi-Markov random field.

A span's score adds what its own features say to what its words say of opening it, closing it,
lying in it, and standing just before or after it.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, Self

import numpy as np

from cg_neo4j.schemas.lattice import Lattice
from cg_neo4j.schemas.linear import Design, Features, Linear, Scores, fitted
from cg_neo4j.schemas.scanning import Scanned, Words

#: The most words in a span, and the most in lower case that are not small words of grammar.
_LONGEST, _MOST_PLAIN = 14, 4
#: Before any example, a name or a noun phrase has the first score, and any other span the second.
_LIKELY, _UNLIKELY = 0.0, -2.0
#: And each compound that its ends cut through adds this.
_BROKEN = -1.5
#: The last three weigh named features, and words' vectors in the sentence and in the vocabulary.
_PENALTY, _STEPS, _NAMES, _VECTORS, _LEXICAL = 1.0, 35, 0.5, 2.0, 1.0
_GRAMMAR = ("PRON", "AUX", "SCONJ", "ADP", "DET", "CCONJ", "PART", "PUNCT")
#: A word opens a span, closes it, lies in it, or stands before or after it.
_ROLES = 5


class MarkedSpans(NamedTuple):
    """A sentence's marked spans, which do not overlap. A partial one may have more."""

    sentence: Scanned
    spans: list[Words]
    partial: bool


@dataclass(frozen=True)
class Spotter:
    words: Linear
    spans: Linear

    @classmethod
    def fit(cls, taught: Sequence[MarkedSpans]) -> Self:
        """Maximises the chance of all the cuttings that agree with what is marked."""
        spans = [sorted({*_candidates(each.sentence), *each.spans}) for each in taught]
        batch = _Batch([each.sentence for each in taught], spans)
        heads = {s.words[s.head(span)].universal for s, marked, _ in taught for span in marked}
        masks = [_agreeing(*each, heads) for each in zip(taught, spans, strict=True)]
        agrees = [is_so for part in (0, 1) for mask in masks for is_so in mask[part]]
        barred = np.where(agrees, 0, -np.inf)

        def loss(scores: list[Scores]) -> tuple[float, list[Scores]]:
            edges = batch.edges(*scores)
            whole, expected = batch.lattice.chances(edges)
            agreed, observed = batch.lattice.chances(edges + barred)
            slopes = (expected - observed)[: len(batch.priors)]
            by_word = (batch.parts.T @ slopes).reshape(-1, _ROLES)
            return whole - agreed, [by_word, slopes[:, None]]

        designs = Design(batch.words, _ROLES, _NAMES), Design(batch.spans, 1, 2 * _NAMES)
        return cls(*fitted(designs, loss, _PENALTY, _STEPS))

    def chances(
        self,
        sentences: Sequence[Scanned],
        least: float,
        bonus: Callable[[Scanned, Words], float] = lambda *_: 0,
    ) -> list[dict[Words, float]]:
        """For each sentence, the spans with at least that chance of being an entity."""
        spans = [list(_candidates(each)) for each in sentences]
        if not any(spans):
            return [{} for _ in sentences]
        batch = _Batch(sentences, spans)
        added = [[bonus(s, span)] for s, own in zip(sentences, spans, strict=True) for span in own]
        edges = batch.edges(self.words.scores(batch.words), self.spans.scores(batch.spans) + added)
        found = iter(batch.lattice.chances(edges)[1].tolist())
        return [
            {span: chance for span, chance in zip(own, found, strict=False) if chance >= least}
            for own in spans
        ]


class _Batch:
    """`parts` says which of the words' scores each span adds up."""

    def __init__(self, sentences: Sequence[Scanned], spans: Sequence[Sequence[Words]]):
        from scipy.sparse import csr_array

        self.lattice = Lattice([len(each.words) for each in sentences], spans)
        self.words = Features.joined([_of_words(each) for each in sentences])
        pairs = [(s, span) for s, own in zip(sentences, spans, strict=True) for span in own]
        self.spans = Features(np.zeros((len(pairs), 0), np.float32), [_of_span(*p) for p in pairs])
        likely = [span in each.names or span in each.phrases for each, span in pairs]
        self.priors = np.where(likely, _LIKELY, _UNLIKELY)
        self.priors += _BROKEN * np.array([_breaks(*pair) for pair in pairs])
        columns, starts, offset = [], [0], 0
        for sentence, own in zip(sentences, spans, strict=True):
            for start, end in own:
                first, last = (offset + start) * _ROLES, (offset + end - 1) * _ROLES
                columns += [first, last + 1, *range(first + 2, last + 3, _ROLES)]
                columns += [first - _ROLES + 3] * (start > 0)
                columns += [last + _ROLES + 4] * (end < len(sentence.words))
                starts.append(len(columns))
            offset += len(sentence.words)
        size = len(pairs), offset * _ROLES
        self.parts = csr_array((np.ones(len(columns)), columns, starts), size)

    def edges(self, words: Scores, spans: Scores) -> Scores:
        own = self.parts @ words.ravel() + spans[:, 0] + self.priors
        return np.concatenate([own, np.zeros(len(words))])


def _candidates(sentence: Scanned) -> Iterator[Words]:
    words, shapes = sentence.words, sentence.shapes
    is_grammar = [
        word.universal in _GRAMMAR and (not word.text[0].isupper() or not at)
        for at, word in enumerate(words)
    ]
    for start in range(len(words)):
        if is_grammar[start] and not words[start].text[0].isupper():
            continue
        plain = 0
        for last in range(start, min(start + _LONGEST, len(words))):
            word, is_small = words[last], shapes[last] == "x"
            plain += is_small
            is_verb = is_small and word.tag in ("VBZ", "VBD", "VBP", "MD")
            if plain > _MOST_PLAIN or word.text == ";" or (is_verb and word.dependency == "root"):
                break
            inside = shapes[start : last + 1]
            if inside.count(",") > 2 or inside.count(")") > inside.count("("):
                break
            if not is_grammar[last] or word.text in (")", "!", "?", "'s", "’s"):
                yield start, last + 1


def _agreeing(
    taught: MarkedSpans, spans: Sequence[Words], heads: set[str]
) -> tuple[list[bool], list[bool]]:
    """Which spans may be entities, and which words may lie outside all of them.

    What a partial example leaves unmarked may be an entity if it is a noun phrase, or has a head of
    the same class as a marked one.
    """
    sentence, marked, partial = taught
    taken = {at for span in marked for at in range(*span)}

    def is_open(span: Words) -> bool:
        tag = sentence.words[sentence.head(span)].universal
        return taken.isdisjoint(range(*span)) and (tag in heads or tag in ("NOUN", "PROPN"))

    possible = [span in marked or (partial and is_open(span)) for span in spans]
    return possible, [at not in taken for at in range(len(sentence.words))]


def _breaks(sentence: Scanned, span: Words) -> int:
    return (span[0] in sentence.joints) + (span[1] in sentence.joints)


def _of_words(sentence: Scanned) -> Features:
    said, shapes = ["", *sentence.said, ""], ["^", *sentence.shapes, "$"]
    tags = ["^", *(word.universal for word in sentence.words), "$"]
    named = ["", *("thing" * (at in sentence.things) for at in range(len(sentence.words))), ""]
    for (start, end), type_ in sentence.names.items():
        named[start + 1 : end + 1] = [f"B {type_}", *[f"I {type_}"] * (end - start - 1)]
    rows = []
    for at, word in enumerate(sentence.words, 1):
        shape, side = shapes[at], "<>"[(word.head or 0) >= at]
        rows.append(
            [
                f"word {said[at]}",
                f"ending {said[at][-3:]}",
                f"shape {shape}",
                f"tag {word.tag}",
                f"tag {tags[at]} {shape}",
                f"arc {word.dependency} {side}",
                f"name {named[at]}",
                f"names {named[at][:1]} {named[at + 1][:1]}",
                f"after {shapes[at - 1]} {shape}",
                f"before {shape} {shapes[at + 1]}",
                f"tags after {tags[at - 1]} {tags[at]}",
                f"tags before {tags[at]} {tags[at + 1]}",
            ]
        )
    return Features(np.hstack([_VECTORS * sentence.vectors, _LEXICAL * sentence.lexical]), rows)


def _of_span(sentence: Scanned, span: Words) -> list[str]:
    start, end = span
    words, shapes = sentence.words[start:end], sentence.shapes[start:end]
    tops = sum(not start <= (-1 if word.head is None else word.head) < end for word in words)
    touched = sum(a < end and start < b for a, b in sentence.names)
    cut = sum(a < start < b or a < end < b for a, b in sentence.names)
    return [
        f"length {min(end - start, 8)}",
        f"shapes {' '.join(shape for shape, _ in groupby(shapes))}",
        f"ends {shapes[0]} {shapes[-1]}",
        f"tops {min(tops, 3)}",
        f"name {sentence.names.get(span)}",
        f"is {span in sentence.names} {span in sentence.phrases}",
        f"names {min(touched, 3)} {cut}",
        f"breaks {_breaks(sentence, span)}",
        f"brackets {shapes.count('(') - shapes.count(')')}",
    ]
