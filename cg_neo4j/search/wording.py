"""How far two words say the same: by inflection, by WordNet and by the encoder."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from cg_neo4j.search import vocabulary
from cg_neo4j.text import wordnet
from cg_neo4j.text.inflection import infinitive, is_participle, is_verb, singular

if TYPE_CHECKING:
    from cg_neo4j.text.encoder import Encoder, Vectors

DERIVED, SYNONYM, DOUBTFUL = 0.95, 0.85, 0.75
"""Likenesses. A doubtful one counts only if the encoder agrees."""
_AGREEING = 0.55


class Relation(NamedTuple):
    """A verb's infinitive, or a noun's singular. "founder of" has the sides of "to found"."""

    name: str
    is_noun: bool = False


class Wording:
    """Without an `encoder`, every cosine is 0."""

    def __init__(self, encoder: "Encoder | None"):
        self._encoder = encoder
        self._vector = lru_cache(maxsize=20_000)(self._encoded)

    @property
    def has_encoder(self) -> bool:
        return self._encoder is not None

    def cosine(self, phrase: str, other: str) -> float:
        return float(self._vector(phrase) @ self._vector(other)) if self._encoder else 0.0

    def likeness(self, asked: Relation, stated: Relation) -> float:
        """From 1 for the same relation to 0 for another.

        The encoder alone never decides, since it puts "buy" as near to "sell" as to "purchase".
        """
        likeness = alternatives(asked).get(stated, 0.0)
        if likeness == DOUBTFUL and self.cosine(asked.name, stated.name) < _AGREEING:
            return 0.0
        return likeness

    def _encoded(self, phrase: str) -> "Vectors":
        assert self._encoder
        vector: Vectors = self._encoder.phrases([phrase])[0]
        return vector


@lru_cache(maxsize=10_000)
def alternatives(relation: Relation) -> Mapping[Relation, float]:
    """The relations that a statement may use for this one, each with its likeness."""
    name, is_noun = relation
    part: wordnet.Part = "n" if is_noun else "v"
    listed = (vocabulary.SAME_NOUNS if is_noun else vocabulary.SAME_VERBS).get(name, ())
    found: dict[Relation, float] = {}
    # WordNet reads "found" as "find" too, so its word counts only where the encoder's does.
    is_ambiguous = len(wordnet.base_forms(name, part)) > 1
    near = wordnet.synonyms(name, part, 3) + wordnet.hyponyms(name, part, 1, depth=1)
    for other in near if name not in ("be", "have", "do") else ():
        if other not in wordnet.base_forms(name, part):
            found[Relation(other, is_noun)] = DOUBTFUL
    mutual = [s for s in wordnet.synonyms(name, part, 1) if name in wordnet.synonyms(s, part, 2)]
    same = dict.fromkeys([*listed, *(() if is_ambiguous else mutual)], SYNONYM) | {name: 1.0}
    for other, likeness in same.items():
        for derived in verbs_of(other) if is_noun else agents_of(other):
            found[Relation(derived, not is_noun)] = likeness * DERIVED
    return found | {Relation(other, is_noun): likeness for other, likeness in same.items()}


def agents_of(verb: str) -> list[str]:
    """The nouns, words or not, for who does what a verb says."""
    stem = verb.removesuffix("e")
    regular = [f"{stem}er", f"{stem}or", f"{verb}{verb[-1:]}er", f"{verb.removesuffix('y')}ier"]
    return [*sorted(vocabulary.AGENTS.get(verb, ())), *(regular if " " not in verb else ())]


def verbs_of(noun: str) -> list[str]:
    """The verbs whose doer a noun names: "found" for "founder"."""
    guesses = (noun[:-2], noun[:-1], noun[:-2] + "e", noun[:-3], noun[:-3] + "y")
    regular = [verb for verb in guesses if is_verb(verb) and noun in agents_of(verb)]
    listed = [verb for verb, nouns in vocabulary.AGENTS.items() if noun in nouns]
    return listed + [verb for verb in regular if verb in wordnet.derivations(noun, "n")]


def participles(verb: str) -> list[str]:
    """A verb's past participles, as far as its spelling and the listed irregular ones show."""
    stem = verb.removesuffix("e")
    guesses = [f"{stem}ed", f"{verb}{verb[-1:]}ed", f"{verb[:-1]}ied", f"{stem}en", f"{verb}n"]
    guesses += [*vocabulary.PARTICIPLES, verb]
    return [form for form in guesses if infinitive(form) == verb and is_participle(form)]


@lru_cache(maxsize=50_000)
def lemmas(word: str) -> frozenset[str]:
    """A word with its singular and, if it can be a verb, its infinitive."""
    return frozenset({word, singular(word), infinitive(word) if is_verb(word) else word})


@lru_cache(maxsize=10_000)
def kin(word: str) -> Mapping[str, float]:
    """The words that a property's name may use for this one, whatever their part of speech."""
    found = dict.fromkeys(wordnet.synonyms(singular(word), "n", 1), DOUBTFUL)
    for lemma in sorted(lemmas(word)):
        found |= dict.fromkeys(wordnet.derivations(lemma, senses=3), SYNONYM)
    if is_verb(word):
        found |= dict.fromkeys(agents_of(infinitive(word)), DERIVED)
    return found | dict.fromkeys(lemmas(word), 1.0)


@lru_cache(maxsize=50_000)
def kinds_of(noun: str) -> frozenset[str]:
    """All that WordNet says a noun is, in its commoner senses. Empty for one that it lacks."""
    above = wordnet.hypernyms(noun, "n", senses=3)
    return frozenset((*above, *wordnet.synonyms(noun, "n", 1), noun) if above else ())


def is_misspelling(word: str, other: str) -> bool:
    """Whether two long words differ by one letter, or by two that have changed places."""
    if min(len(word), len(other)) < 6 or abs(len(word) - len(other)) > 1 or word[0] != other[0]:
        return False
    at = next((at for at, (a, b) in enumerate(zip(word, other, strict=False)) if a != b), None)
    if at is None:
        return True
    a, b = word[at:], other[at:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a[1::-1] + a[2:] == b
