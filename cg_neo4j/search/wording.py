"""How far a question's words say a name: by stem, by WordNet and by the reader's vocabulary."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from cg_neo4j.entities.stems import stems
from cg_neo4j.reader.network import unit_vector
from cg_neo4j.search.ontology import Name, name_of
from cg_neo4j.search.question import Asked, Places, Question
from cg_neo4j.subnets import dictionary
from cg_neo4j.text import closed
from cg_neo4j.text.filing import FILED_UNDER
from cg_neo4j.text.inflection import infinitive, singular

#: These only steer the search. The ranker has a weight of its own for each kind of likeness.
_LIKENESS = {
    "same": 1.0,
    "spelled": 0.9,
    "derived": 0.9,
    "filed": 0.8,
    "synonym": 0.75,
    "akin": 0.5,
}
SURE = 0.7
#: The cosines from which a word is near another, and a synonym of its wider or sister term.
_LEAST_COSINE, _CLOSE, _SISTER = 0.22, 0.35, 0.4
#: The words of one name stand at most so far from its main word.
_REACH = 3


class Fit(NamedTuple):
    """The `words` that say a name, of which `head` does so best. `share` of the name is said."""

    head: int
    words: Places
    how: str
    likeness: float
    cosine: float
    share: float
    has_last: bool

    @property
    def worth(self) -> float:
        return self.likeness * (0.5 + 0.5 * self.share) + 0.4 * (len(self.words) - 1)

    @property
    def promise(self) -> float:
        """Its worth to the search, which is none for a likeness that most words have."""
        return 2.5 * self.worth - 0.8

    @property
    def doubtful(self) -> Places:
        return self.words if self.likeness < SURE else frozenset()

    def features(self, prefix: str) -> dict[str, float]:
        return {
            f"{prefix} {self.how}": 1,
            f"{prefix} exact": self.how == "same" and self.share == 1,
            f"{prefix} cosine": self.cosine,
            f"{prefix} part unsaid": 1 - self.share,
            f"{prefix} further words": len(self.words) - 1,
        }


def fits(question: Question, name: Name, free: Iterable[int]) -> list[Fit]:
    """The ways in which some of the `free` words may say a name, the best first."""
    return _fits(question, name, frozenset(free)) if name else []


@lru_cache(maxsize=5_000)
def _fits(question: Question, name: Name, free: Places) -> list[Fit]:
    alike = {at: own for at in sorted(free) if (own := _likeness(*_bare(question.words[at]), name))}
    found: dict[Places, Fit] = {}
    for at, (how, likeness, parts) in sorted(alike.items(), key=lambda one: (-one[1][1], -one[0])):
        words, said = {at}, set(parts)
        for other, (_, its_likeness, its_parts) in alike.items():
            if abs(other - at) <= _REACH and its_likeness >= SURE and not its_parts <= said:
                words, said = words | {other}, said | its_parts
        whole = _meant(name)
        phrase = " ".join(question.words[one].key for one in sorted(words))
        said = set(whole) if how == "filed" else said
        share, has_last = len(said) / len(whole), whole[-1] in said
        fit = Fit(at, frozenset(words), how, likeness, cosine(phrase, name), share, has_last)
        found.setdefault(fit.words, fit)
    return sorted(found.values(), key=lambda fit: -fit.worth)


def cosine(phrase: str, name: Name) -> float:
    return float(unit_vector(phrase) @ unit_vector(" ".join(name))) if phrase and name else 0.0


@lru_cache(maxsize=1_000)
def synonyms(word: Asked) -> frozenset[str]:
    """The base forms that a text may use for a word, itself among them."""
    key, lemma, part = _bare(word)
    near = {other for others in _related(lemma, part).values() for other in others}
    near |= {other for other, names in FILED_UNDER.items() if lemma in names}
    near |= {*FILED_UNDER.get(lemma, ()), key, lemma}
    return frozenset(o for o in near if _tie(key, lemma, part, o) not in (None, "akin"))


def is_opposite(word: Asked, name: Name) -> bool:
    return name[0] in _opposites(*_bare(word)[1:])


def is_kind_of(noun: str, kind: str) -> bool:
    """Whether WordNet has a noun's commonest sense under another noun."""
    sense = dictionary.noun(noun)
    return sense is not None and any(
        name in sense.kinds for name in _related(kind, "n").get("=", ())
    )


def _bare(word: Asked) -> tuple[str, str, str]:
    part = {"VERB": "v", "ADJ": "a"}.get(word.universal, "n")
    return word.key, singular(word.key) if word.tag.startswith("NNP") else word.lemma, part


@lru_cache(maxsize=200_000)
def _likeness(
    key: str, lemma: str, part: str, name: Name
) -> tuple[str, float, frozenset[str]] | None:
    """How a word says a name, how well, and which of its words."""
    ties = {word: how for word in _meant(name) if (how := _tie(key, lemma, part, word))}
    whole = _tie(key, lemma, part, " ".join(name)) if len(name) > 1 else None
    hows = [*ties.values(), *filter(None, [whole])]
    if how := max(hows, key=_LIKENESS.__getitem__, default=None):
        said = _meant(name) if how == whole else [w for w, own in ties.items() if own == how]
        return how, _LIKENESS[how], frozenset(said)
    near = cosine(key, name)
    if near < _LEAST_COSINE or name[0] in _opposites(lemma, part):
        return None
    closest = max(_meant(name), key=lambda word: cosine(key, (word,)))
    return "near", min(near, SURE - 0.05), frozenset([closest])


@lru_cache(maxsize=200_000)
def _tie(key: str, lemma: str, part: str, other: str) -> str | None:
    bases = {other, singular(other), infinitive(other)}
    if other in (key, lemma) or (stems(lemma) == stems(other) and (part != "v" or lemma in bases)):
        return "same"
    related = _related(lemma, part)
    if not bases.isdisjoint(_opposites(lemma, part)):
        return None
    if not bases.isdisjoint(related.get("+", ())) or stems(lemma) == stems(other):
        return "derived"
    if name_of(other) in _filed(lemma) or _filed(lemma) == _filed(other) != frozenset():
        return "filed"
    for symbol, least in (("=", _LEAST_COSINE), ("@", _CLOSE), ("~", _CLOSE)):
        if not bases.isdisjoint(related.get(symbol, ())):
            # Every scientist is a person, but "scientist" does not say "person".
            is_wider = symbol == "@" and part != "v"
            # "learn" can mean "teach", but seldom does.
            is_rare = symbol + part == "=v" and lemma not in _related(other, "v").get("=", ())
            is_close = cosine(lemma, (other,)) >= least
            return "synonym" if is_close and not (is_wider or is_rare) else "akin"
    # "lower" and "reduce" are both ways to decrease.
    wider = dictionary.related(other, "v").get("@", ()) if part == "v" and related.get("@") else ()
    if wider and not related["@"].isdisjoint(wider) and cosine(lemma, (other,)) >= _SISTER:
        return "synonym"
    return "spelled" if is_slip(key, lemma, other) else None


def is_slip(key: str, base: str, other: str) -> bool:
    """Whether a word is in no dictionary, and its base form is spelled nearly as another."""
    is_odd = len(key) > 4 and key[0] == other[:1] and not dictionary.parts(key)
    return is_odd and SequenceMatcher(None, base, other).ratio() >= 0.8


def _related(lemma: str, part: str) -> dict[str, frozenset[str]]:
    """A word that the reader has mistagged is looked up as what it can be."""
    return next(filter(None, _entries(lemma, part)), {})


def _opposites(lemma: str, part: str) -> frozenset[str]:
    return _related(lemma, part).get("!", frozenset())


def _entries(lemma: str, part: str) -> Iterator[dict[str, frozenset[str]]]:
    yield dictionary.related(lemma, part)
    yield dictionary.related(singular(lemma), "n")
    yield dictionary.related(infinitive(lemma), "v")


@lru_cache(maxsize=50_000)
def _filed(lemma: str) -> frozenset[Name]:
    return frozenset(map(name_of, FILED_UNDER.get(lemma, ())))


@lru_cache(maxsize=50_000)
def _meant(name: Name) -> Name:
    return tuple(w for w in name if w not in closed.PREPOSITIONS | closed.AUXILIARIES) or name
