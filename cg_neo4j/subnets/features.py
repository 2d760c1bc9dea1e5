"""What the default learner knows about a token, a possible keyword, a root and an edge."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from math import log10

from cg_neo4j.graph.subnet import Form, Span
from cg_neo4j.subnets import dictionary
from cg_neo4j.subnets.lexicon import Names
from cg_neo4j.subnets.query import Query
from cg_neo4j.text.tokens import ARTICLES
from cg_neo4j.text.vocabulary import lexicon

SHORT = 6
"""Any stretch of so many tokens may be a keyword."""
LONG = 16
"""One of so many may be, if it looks like a name."""

_QUOTES = frozenset("\"“”'‘’")
_CONJUNCTIONS = frozenset({"and", "or", "&", "/", "vs", "vs.", "versus", ","})


class QueryFeatures:
    """The features of one query. Each is a string, whose first word names its template."""

    def __init__(self, query: Query, wordnet: bool) -> None:
        self.query, self._wordnet = query, wordnet
        # Two marks on each side, so that position -1 and position len(query) can be read.
        self.words = (*query.words, "$", "$", "^", "^")
        self.tags = (*query.tags, "$", "$", "^", "^")
        self.shapes = (*(_shape(token.text) for token in query.tokens), "$", "$", "^", "^")
        cased = query.text[1:] != query.text[1:].lower()
        ending = query.words[-1] if query.words[-1] in (".", "?") else ""
        self.style = ("cased" if cased else "lower") + ending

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
        ]
        if length <= 4:
            phrase = " ".join(words[start:end])
            features += [f"phrase {phrase}", f"tags {' '.join(tags[start:end])}"]
            if self._wordnet and length > 1 and (sense := dictionary.noun(phrase)):
                features += ["entry", f"entry {sense.field} {sense.is_name}"]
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


class TreeFeatures:
    """The features of the roots and edges that one choice of keywords allows."""

    def __init__(self, description: QueryFeatures, spans: Sequence[Span], forms: Sequence[Form]):
        words, tags, shapes = description.words, description.tags, description.shapes
        self.style, self.count = description.style, len(spans)
        self.forms = "".join(form.value[0] for form in forms)
        self.heads = [words[end - 1] for _, end in spans]
        self.tags = [tags[end - 1] for _, end in spans]
        self.kinds = [
            form + shapes[start][0] * (start > 0)
            for form, (start, _) in zip(self.forms, spans, strict=True)
        ]
        self.sizes = [min(end - start, 3) for start, end in spans]
        bounds = [0, *(bound for span in spans for bound in span), len(description.query)]
        stretches = [words[a:b] for a, b in zip(bounds[::2], bounds[1::2], strict=True)]
        # gaps[i] stands before keyword i, and so gaps[i + 1] after it.
        self.gaps = [" ".join([w for w in gap if w not in ARTICLES][-2:]) for gap in stretches]
        self.gaps[0], self.gaps[-1] = f"^{self.gaps[0]}", f"{self.gaps[-1]}$"
        self.links = "".join(
            "_" if not gap else "&" if gap in _CONJUNCTIONS or gap == ", and" else "-"
            for gap in self.gaps[:-1]
        )
        # A run is keywords with nothing between them, and a group is runs that are coordinated.
        self.runs = list(accumulate(link != "_" for link in self.links))
        self.groups = list(accumulate(link == "-" for link in self.links))
        self.places = [a + b for a, b in pairwise(self.links + "-")]

    def root(self, node: int) -> list[str]:
        kind, kinds = self.kinds[node], self.kinds
        rank = f"{min(kinds[:node].count(kind), 2)} {min(kinds[node + 1 :].count(kind), 2)}"
        return [
            "root",
            f"root-rank {kind} {rank}",
            f"root-rivals {kind} {sorted(set(kinds[:node]))} {sorted(set(kinds[node + 1 :]))}",
            f"root-place {min(node, 3)} {min(self.count - node, 3)} {self.style}",
            f"root-run {self.places[node]} {kind} {self.tags[node]}",
            f"root-size {self.sizes[node]} {kind}",
            f"root-head {self.heads[node]}",
            f"root-before {self.gaps[node]}",
            f"root-after {self.gaps[node + 1]}",
            f"root-forms {self.forms[:node]} {self.forms[node:]}",
        ]

    def edge(self, parent: int, child: int, root: int) -> list[str]:
        low, high = sorted((parent, child))
        side = "L" if child < parent else "R"
        step = f"{side}{min(high - low, 3)}"
        if root == parent:
            seen = "root"
        elif low < root < high:
            seen = "across"
        else:
            seen = "outward" if abs(child - root) > abs(parent - root) else "inward"
        forms, places, gaps = self.forms, self.places, self.gaps
        pair = forms[parent] + forms[child]
        runs = min(self.runs[high] - self.runs[low], 3)
        groups = min(self.groups[high] - self.groups[low], 3)
        path = "".join(self.links[at] + forms[at] for at in range(low + 1, min(high, low + 4)))
        path += self.links[high]
        with_root = " ".join(str(self.runs[at] == self.runs[root]) for at in (parent, child))
        features = [
            f"step {step} {seen} {self.style}",
            f"forms {pair} {step} {seen}",
            f"kinds {self.kinds[parent]} {self.kinds[child]} {seen == 'root'}",
            f"tag-pair {self.tags[parent]} {self.tags[child]} {side} {runs > 0}",
            f"runs {runs} {groups} {side} {seen}",
            f"places {places[parent]} {places[child]} {side} {min(runs, 2)} {seen}",
            f"root-runs {with_root} {side} {seen} {places[parent]}",
            f"path {path} {side} {seen}",
            f"path-forms {path} {side} {pair}",
            f"parent-head {self.heads[parent]} {side}",
            f"child-head {self.heads[child]} {seen == 'root'}",
            f"gap-before {gaps[high]} {step} {seen}",
            f"gap-after {gaps[low + 1]} {step} {seen}",
            f"gap-earlier {gaps[low]} {step} {seen}",
            f"gap-later {gaps[high + 1]} {step} {seen}",
            f"child-gap {gaps[child]} {forms[child]} {seen}",
            f"parent-gap {gaps[parent]} {forms[parent]} {seen}",
        ]
        if self.count <= 6:
            features += [
                f"whole-links {self.links} {parent} {child} {root}",
                f"whole-forms {forms} {parent} {child} {root}",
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
