"""What the default learner knows about a token, a possible keyword, a root and an edge."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from math import log10

from cg_neo4j.graph.subnet import Span
from cg_neo4j.subnets import dictionary
from cg_neo4j.subnets.dictionary import NounSense
from cg_neo4j.subnets.lexicon import Names
from cg_neo4j.subnets.query import Query
from cg_neo4j.subnets.syntax import QuerySyntax, overlaps
from cg_neo4j.text.tokens import ARTICLES
from cg_neo4j.text.vocabulary import lexicon

SHORT = 6
"""Any stretch of so many tokens may be a keyword."""
LONG = 16
"""One of so many may be, if it looks like a name."""

_QUOTES = frozenset("\"“”'‘’")


class QueryFeatures:
    """The features of one query. Each is a string, whose first word names its template."""

    def __init__(self, query: Query, wordnet: bool) -> None:
        self.query, self._wordnet = query, wordnet
        self.syntax = QuerySyntax(query)
        # Two marks on each side, so that position -1 and position len(query) can be read.
        self.words = (*query.words, "$", "$", "^", "^")
        self.tags = (*query.tags, "$", "$", "^", "^")
        self.shapes = (*(_shape(token.text) for token in query.tokens), "$", "$", "^", "^")
        cased = query.text[1:] != query.text[1:].lower()
        ending = query.words[-1] if query.words[-1] in (".", "?") else ""
        self.style = ("cased" if cased else "lower") + ending
        self._terms = dict(self._fixed_terms()) if wordnet else {}

    def _fixed_terms(self) -> Iterator[tuple[Span, NounSense]]:
        """The stretches of several words that WordNet has as nouns."""
        tokens, words = self.query.tokens, self.words
        ends = [at for at, t in enumerate(tokens) if t.is_word and words[at] not in ARTICLES]
        for first, last in combinations(ends, 2):
            phrase = last - first < SHORT and " ".join(words[first : last + 1])
            if phrase and (sense := dictionary.noun(phrase)):
                yield (first, last + 1), sense

    def sense(self, span: Span) -> str:
        """The type of the name that a keyword ends in, else its field in WordNet, else its tag."""
        last = span[1] - 1
        if kind := self.syntax.types[last]:
            return kind
        sense = self._terms.get(span) or (self._wordnet and dictionary.noun(self.words[last]))
        return f"{sense.field} {sense.is_name}" if sense else self.tags[last][:2]

    def candidates(self) -> Iterator[Span]:
        """The stretches that may be keywords: every token, and most longer ones."""
        tokens, words = self.query.tokens, self.words
        opens = [t.is_word or w in ARTICLES for t, w in zip(tokens, words, strict=False)]
        closes = [t.is_word or t.text in ("!", ")", "'s") for t in tokens]
        named = [shape[0] in "Xd" for shape in self.shapes]
        for start in range(len(tokens)):
            yield start, start + 1
            if not opens[start]:
                continue
            for end in range(start + 2, min(start + LONG, len(tokens)) + 1):
                if closes[end - 1] and (
                    end - start <= SHORT
                    or (named[start] and named[end - 1] and not named[end])
                    or (named[start] and words[end - 1] == ")")
                    or (words[start - 1] in _QUOTES and words[end] in _QUOTES)
                    or end - start == len(tokens)
                ):
                    yield start, end

    def phrases(self) -> Iterator[str]:
        """What to look up in the lexicon."""
        return map(self.query.phrase, self.candidates())

    def token(self, at: int) -> list[str]:
        words, tags, shapes = self.words, self.tags, self.shapes
        return [
            *_word_features(words[at]),
            *(_dictionary_features(words[at]) if self._wordnet else ()),
            f"tag {tags[at]}",
            f"shape {shapes[at]} {self.style} {at == 0}",
            f"style {self.style}",
            f"opening {words[0]}",
            f"from-start {min(at, 4)}",
            f"from-end {min(len(self.query) - at, 4)} {self.style}",
            f"before {words[at - 1]}",
            f"after {words[at + 1]}",
            f"tags-before {tags[at - 1]} {tags[at]}",
            f"tags-after {tags[at]} {tags[at + 1]}",
            f"pair {words[at - 1]} {words[at]}",
            f"next-pair {words[at]} {words[at + 1]}",
            f"repeated {words[at] in words[:at]} {words[at] in words[at + 1 :]} {tags[at][0]}",
            *self.syntax.token(at),
        ]

    def keyword(self, span: Span, names: Names) -> list[str]:
        start, end = span
        words, tags, shapes, length = self.words, self.tags, self.shapes, min(end - start, 6)
        outline = " ".join(dict.fromkeys(shape[0] for shape in shapes[start:end]))
        outline = f"{shapes[start - 1][0]} [{outline} {shapes[end - 1][0]}] {shapes[end][0]}"
        features = [
            f"length {length} {self.style} {start == 0} {end == len(self.query)}",
            f"outline {outline} {min(length, 2)} {start < 2 and start}",
            f"around {tags[start - 1]} {tags[end]} {min(length, 2)}",
            f"first {words[start]} {min(length, 2)}",
            f"last {words[end - 1]} {min(length, 2)}",
            f"word-before {words[start - 1]} {shapes[start][0]}",
            f"word-after {words[end]} {shapes[end - 1][0]}",
            *(f"bond {words[at - 1]} {words[at]}" for at in range(start + 1, end)),
            *self.syntax.stretch(span),
            *overlaps("term", span, {where: s.is_name for where, s in self._terms.items()}),
        ]
        inner = words[start:end]
        if length <= 4:
            features += [f"phrase {' '.join(inner)}", f"tags {' '.join(tags[start:end])}"]
        if sense := self._terms.get(span):
            features.append(f"entry {sense.field} {sense.is_name}")
        if any(brackets := ("(" in inner, ")" in inner, words[end] == "(")):
            features.append(f"brackets {brackets} {shapes[start][0]}")
        if any(quotes := (words[start - 1] in _QUOTES, '"' in inner, words[end] in _QUOTES)):
            features.append(f"quotes {quotes} {min(length, 2)}")
        if any(commas := (words[start - 1] == ",", "," in inner, words[end] == ",")):
            types = self.syntax.types
            beyond = types[max(start - 2, 0)] if commas[0] else types[min(end + 1, len(types) - 1)]
            features.append(f"commas {commas} {types[start]} {types[end - 1]} {beyond}")
        if length > 2:
            features += [
                f"inside {words[at]} {shapes[start][0]}"
                for at in range(start + 1, end - 1)
                if tags[at][:2] not in ("NN", "JJ")
            ]
        if names and (name := names.get(self.query.phrase(span))):
            kinds = f"{name.is_resource} {name.is_class} {name.is_property}"
            features += [
                f"name {kinds} {min(length, 2)}",
                f"name-shape {min(length, 4)} {shapes[start][0]} {tags[start] == 'DT'}",
                f"centrality {round(log10(name.centrality + 1e-9))} {min(length, 2)}",
            ]
        return features


def _shape(text: str) -> str:
    shape = "".join(
        "X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c for c in text
    )
    return re.sub(r"(.)\1+", r"\1", shape)[:4]


@lru_cache(maxsize=50_000)
def _word_features(word: str) -> tuple[str, ...]:
    # A word that the dictionary has only with a capital is a name, however it was typed.
    known = lexicon()
    spellings = (known.get(spelling) for spelling in (word, word.title(), word.upper()))
    return (
        f"word {word}",
        f"ending {word[-3:]}",
        f"letters {min(len(word), 5)}",
        f"spellings {' '.join(map(str, spellings))}",
    )


@lru_cache(maxsize=50_000)
def _dictionary_features(word: str) -> tuple[str, ...]:
    features = [f"parts {dictionary.parts(word)}"]
    if sense := dictionary.noun(word):
        features.append(f"field {sense.field} {sense.is_name}")
        features += [f"kind {kind}" for kind in sense.kinds[-8:-2]]
    return tuple(features)
