"""What a pronoun of the third person means, by the tree and the order of mentions alone.

The reader's head judges by meaning and sees no tree, so the two err in different places. The
weights are those of a log-linear choice among mentions, fitted by `training/salience.py`.
"""

import json
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain, islice
from pathlib import Path

from cg_neo4j.entities import agreement, cues
from cg_neo4j.entities.classes import PRONOUNS
from cg_neo4j.entities.genders import gender_of, leaning
from cg_neo4j.entities.occurrences import SUBJECTS, Occurrence
from cg_neo4j.entities.referents import Referent

WEIGHTS = Path(__file__).with_suffix(".json")

#: Candidates are sought among so many mentions before a pronoun and after it, the nearest first.
_BEFORE, _AFTER, _MOST = 56, 6, 20
_PERSONAL = ("type", "leaning", "gender", "noun's gender", "referent", "first")


@cache
def _weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return weights


@lru_cache(20_000)
def _for_things(feature: str) -> tuple[str, ...]:
    """What stands for a feature of "he" and "she" where the pronoun is "it" or "they"."""
    return () if feature.startswith(_PERSONAL) else (feature, f"other {feature}")


def is_personal(pronoun: Occurrence) -> bool:
    return PRONOUNS.get(pronoun.said) in ("male", "female")


def of_nobody(pronoun: Occurrence) -> list[str]:
    """The features of having no antecedent among the candidates, as in "it is hard to say"."""
    if is_personal(pronoun) or (verb := pronoun.word.head) is None:
        return ["nobody"]
    kind, sentence = PRONOUNS[pronoun.said], pronoun.sentence
    found = [
        f"nobody {kind} {cues.role(pronoun)[0]}",
        f"nobody {kind} {sentence.words[verb].universal}",
    ]
    clauses = [
        arc for arc in ("cop", "ccomp", "xcomp", "csubj", "advcl") if sentence.under(verb, arc)
    ]
    return found + [f"nobody {kind} {arc}" for arc in clauses]


class Salience:
    """`named` has the referent of each name, by the number of its mention."""

    def __init__(self, mentions: Sequence[Occurrence], named: Mapping[int, Referent]):
        self._mentions, self._named = mentions, named
        people = [named[at] for at in sorted(named) if named[at].type == "person"]
        self._first = people[0] if people else None
        self._subjects = Counter(
            referent for at, referent in named.items() if mentions[at].word.dependency in SUBJECTS
        )
        self._leanings: dict[Referent, float] = {}

    def chances(self, pronoun: Occurrence) -> dict[int, float]:
        """The chance of each antecedent, by its number. The rest is the chance of none."""
        weights = _weights()

        def odds(features: list[str]) -> float:
            return math.exp(sum(filter(None, map(weights.get, features))))

        found = {other.number: odds(features) for other, features in self.candidates(pronoun)}
        total = sum(found.values()) + odds(of_nobody(pronoun))
        return {number: own / total for number, own in found.items()}

    def candidates(self, pronoun: Occurrence) -> Iterator[tuple[Occurrence, list[str]]]:
        """Each mention that a pronoun may point at, with its features."""
        at = pronoun.number
        earlier = reversed(self._mentions[max(at - _BEFORE, 0) : at])
        before = (m for m in earlier if self._may(pronoun, m))
        after = [
            m
            for m in self._mentions[at + 1 : at + 1 + _AFTER]
            if m.sentence is pronoun.sentence and m.form != "pronoun" and self._may(pronoun, m)
        ]
        people = subjects = 0
        for other in islice(before, _MOST):
            yield other, self._features(pronoun, other, min(people, 5), min(subjects, 3))
            if not is_personal(pronoun) or (other.type == "person" and other.form != "thing"):
                people += 1
                subjects += other.word.dependency in SUBJECTS
        for other in after:
            yield other, self._features(pronoun, other, -1, -1)

    def _may(self, pronoun: Occurrence, other: Occurrence) -> bool:
        if other.form == "pronoun":
            return PRONOUNS.get(other.said) == PRONOUNS[pronoun.said]
        is_plural, kind = agreement.is_plural(other), PRONOUNS[pronoun.said]
        if kind == "plural":
            return is_plural or other.type == "organisation" or bool(other.under("conj"))
        if other.form == "thing" and kind == "neuter":
            return not is_plural and other.type != "person" and other.word.dependency != "compound"
        if other.form == "thing":
            return other.type in ("person", "animal") and not is_plural
        return other.type not in ("time", "quantity") and other.word.universal != "ADJ"

    def _features(
        self, pronoun: Occurrence, other: Occurrence, rank: int, subjects: int
    ) -> list[str]:
        found = [*cues.of_pair(pronoun, other, rank, subjects), *self._of_referent(pronoun, other)]
        if is_personal(pronoun):
            return found
        # "It" and "they" have few examples, so they learn how they differ from "he" and "she".
        kind = PRONOUNS[pronoun.said]
        own = [f"{kind} {other.form} {other.type} {agreement.is_plural(other)}"]
        return [*own, *chain.from_iterable(map(_for_things, found))]

    def _of_referent(self, pronoun: Occurrence, other: Occurrence) -> Iterator[str]:
        kind = PRONOUNS[pronoun.said]
        if other.form == "thing":
            gender = gender_of(other.said)
            yield f"noun's gender {gender and gender == kind}"
            yield f"noun's article {[other.sentence.said[at] for at in other.under('det')[:1]]}"
            yield f"owned {bool(other.under('nmod:poss'))}"
        if not (referent := self._named.get(other.number)) or not referent.names:
            return
        if referent not in self._leanings:
            self._leanings[referent] = leaning(referent.fullest.key.split()[0])
        lean = self._leanings[referent] * (1 if kind == "female" else -1)
        is_short = " " not in referent.names[0].key
        yield f"leaning {max(min(round(lean * 20), 4), -4)} {is_short} {kind}"
        yield f"gender {referent.gender and referent.gender == kind}"
        yield f"referent {referent.type} {is_short} {' ' in other.key}"
        yield f"first {referent is self._first} {is_short}"
        yield f"often {min(len(referent.names), 4)} {min(self._subjects[referent], 2)}"
        rivals = [
            each
            for each in dict.fromkeys(pronoun.sentence.covering[pronoun.at :])
            if each and each is not other and self._named.get(each.number) is referent
        ]
        if rivals:
            yield f"named again {cues.role(pronoun)[0]} {cues.role(rivals[0])[0]}"
        if any(self._named.get(each.number) is referent for each in agreement.excluded(pronoun)):
            yield "bound"
