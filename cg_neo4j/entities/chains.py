"""What each mention of a document stands for, once its names are joined.

Each common noun, and then each pronoun, takes the likeliest referent that grammar allows.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from cg_neo4j.entities import agreement, phrases, speakers
from cg_neo4j.entities.classes import ORGANISATIONS, PRONOUNS
from cg_neo4j.entities.genders import gender_of
from cg_neo4j.entities.occurrences import SUBJECTS, Occurrence
from cg_neo4j.entities.referents import Referent
from cg_neo4j.entities.salience import Salience, is_personal
from cg_neo4j.reader.coreference import Antecedents

Belief = dict[Referent, float]

#: A pronoun is resolved if it is at least this likely to stand for one referent.
LEAST_PRONOUN = 0.45
#: From this chance on, a pronoun's referent binds others, and has that pronoun's gender.
_SURE = 0.8
#: The weights of the head's and the tree's opinions, and the chance that either gives to what it
#: rules out. These and the next were chosen on the even lines of the development sets.
_MEANING, _GRAMMAR, _FLOOR = 0.5, 0.7, 0.005
#: The weight of having no antecedent. "He" and "she" nearly always have one.
_NOBODY = {"male": 0.05, "female": 0.05, "neuter": 0.4, "plural": 0.4}
#: Whom "he" or "she" has often meant is the topic. The count, up to a limit, has this weight.
_TOPIC, _MOST_COUNTED = 0.5, 8
_LEAST_HEARD = 0.05
#: "The company" is sought among so many mentions before it, when the head gives no answer.
_REACH = 40
#: So many referents of a doubtful pronoun are passed on to the pronouns that point at it.
_KEPT = 4


class Chains:
    """`owners` has the referent of each mention that has one, by the mention's number.

    It starts as `named`. The referents that are `pinned` to some mentions stay, and None there
    stands for nothing. `chances` says how sure each anaphor is, of those that were not pinned.
    """

    def __init__(
        self,
        mentions: Sequence[Occurrence],
        chances: Antecedents,
        named: Mapping[int, Referent],
        pinned: Mapping[int, Referent | None],
    ):
        self.owners, self.chances = dict(named), dict[int, float]()
        self._mentions, self._chances, self._pinned = mentions, chances, pinned
        self._beliefs: dict[int, Belief] = {at: {each: 1.0} for at, each in named.items()}
        self._topics = Counter[Referent]()
        self._salience = Salience(mentions, named)
        things = [each for each in mentions if each.form == "thing" and each.number not in named]
        for thing in things:
            self._describe(thing)
        for thing in things:
            if thing.number not in self._beliefs:
                self._resolve_phrase(thing)
        for pronoun in mentions:
            if pronoun.form == "pronoun":
                self._resolve_pronoun(pronoun)

    def _describe(self, thing: Occurrence) -> None:
        """A noun that says what a name is stays a thing of its own, but leads to that name."""
        name = phrases.described(thing)
        if not name or not (referent := self.owners.get(name.number)) or not referent.is_named:
            return
        if thing.number in self._pinned or referent.type in ("time", "quantity"):
            return
        self._beliefs[thing.number] = {referent: 1.0}
        if referent.is_unsure and thing.type in ("person", "organisation", "place"):
            referent.type = thing.type
        referent.descriptions |= phrases.kinds(thing)
        if thing.type == "person" == referent.type:
            referent.gender = referent.gender or gender_of(thing.said)
        elif thing.said in ORGANISATIONS.general and not referent.taught:
            referent.type = "organisation"

    def _resolve_phrase(self, thing: Occurrence) -> None:
        found = self._pinned.get(thing.number)
        if thing.number not in self._pinned and phrases.is_anaphoric(thing):
            belief = self._belief(thing, self._chances[thing.number])
            able = [each for each in belief if belief[each] >= (phrases.least(thing, each) or 2)]
            found = max(able, key=belief.__getitem__) if able else self._only(thing)
            if found:
                self.chances[thing.number] = belief.get(found, 0.0)
        if found:
            self._join(thing, found)
        else:
            found = Referent(thing.type, noun=thing, gender=gender_of(thing.said))
            self.owners[thing.number] = found
        self._beliefs[thing.number] = {found: 1.0}

    def _only(self, thing: Occurrence) -> Referent | None:
        """The one recent name that a noun fits or, of several, the one that was a subject."""
        excluded = self._excluded(thing)
        fitting = [
            (mention, referent)
            for mention in self._mentions[max(thing.number - _REACH, 0) : thing.number]
            if (referent := self.owners.get(mention.number)) and referent not in excluded
            if referent.is_named and phrases.fits(thing, referent)
        ]
        subjects = {each for mention, each in fitting if mention.word.dependency in SUBJECTS}
        sure = {each for _, each in fitting if not each.is_unsure}
        found = sure if len(sure) == 1 else subjects & sure if sure else subjects
        return found.pop() if len(found) == 1 else None

    def _resolve_pronoun(self, pronoun: Occurrence) -> None:
        if pronoun.number in self._beliefs:
            return
        self._beliefs[pronoun.number] = belief = {}
        kind = PRONOUNS.get(pronoun.said)
        if pronoun.number in self._pinned:
            belief = dict.fromkeys(filter(None, [self._pinned[pronoun.number]]), 1.0)
        elif kind == "speaker" and (speaker := speakers.of(pronoun)):
            if speaker.form == "pronoun":
                self._resolve_pronoun(speaker)
            heard = self._beliefs.get(speaker.number, {})
            belief = {each: chance for each, chance in heard.items() if each.type == "person"}
        elif kind in _NOBODY and not agreement.is_empty(pronoun):
            belief = self._bound(pronoun) or self._pooled(pronoun)
        likeliest = sorted(belief.items(), key=lambda item: -item[1])[:_KEPT]
        self._beliefs[pronoun.number] = dict(likeliest)
        if likeliest and likeliest[0][1] >= LEAST_PRONOUN:
            referent, chance = likeliest[0]
            self._join(pronoun, referent)
            if pronoun.number not in self._pinned:
                self.chances[pronoun.number] = chance
            # Or else the doubt would grow with each link of a long chain.
            total = sum(chance for _, chance in likeliest)
            self._beliefs[pronoun.number] = {each: own / total for each, own in likeliest}
            self._topics[referent] += kind in ("male", "female")
            if kind in ("male", "female") and chance >= _SURE:
                referent.gender = referent.gender or kind

    def _bound(self, pronoun: Occurrence) -> Belief:
        """What the subject of a reflexive stands for."""
        subject = agreement.subject_of(pronoun) if agreement.is_reflexive(pronoun) else None
        belief = self._beliefs.get(subject.number, {}) if subject else {}
        return {each: chance for each, chance in belief.items() if agreement.agrees(pronoun, each)}

    def _pooled(self, pronoun: Occurrence) -> Belief:
        """The weighted geometric mean of two opinions, in which "nobody" has a share too."""
        heard = self._chances[pronoun.number]
        # The tree costs more to ask, and could not outweigh the head's certainty of nobody.
        if not is_personal(pronoun) and sum(heard.values()) < _LEAST_HEARD:
            return {}
        opinions = heard, self._salience.chances(pronoun)
        meaning, grammar = (
            {r: p for r, p in self._belief(pronoun, own).items() if agreement.agrees(pronoun, r)}
            for own in opinions
        )

        def pooled(one: float, other: float) -> float:
            return float((one + _FLOOR) ** _MEANING * (other + _FLOOR) ** _GRAMMAR)

        scores = {
            each: pooled(meaning.get(each, 0), grammar.get(each, 0)) for each in meaning | grammar
        }
        for each in scores:
            scores[each] *= min(self._topics[each] or 1, _MOST_COUNTED) ** _TOPIC
        nobody = pooled(*(max(1 - sum(each.values()), 0) for each in (meaning, grammar)))
        total = sum(scores.values()) + nobody * _NOBODY[PRONOUNS[pronoun.said]]
        return {each: score / total for each, score in scores.items()}

    def _belief(self, mention: Occurrence, chances: Mapping[int, float]) -> Belief:
        """The chances of antecedents, added up for each referent that binding allows."""
        belief, excluded = defaultdict[Referent, float](float), self._excluded(mention)
        for other, chance in chances.items():
            for referent, share in self._beliefs.get(other, {}).items():
                if referent not in excluded and not referent.is_nobody:
                    belief[referent] += chance * share
        return belief

    def _excluded(self, mention: Occurrence) -> set[Referent]:
        return {
            referent
            for other in agreement.excluded(mention)
            for referent, chance in self._beliefs.get(other.number, {}).items()
            if chance >= _SURE
        }

    def _join(self, mention: Occurrence, referent: Referent) -> None:
        if referent.is_unsure:
            is_neuter = PRONOUNS.get(mention.said) == "neuter" and referent.type == "person"
            if is_neuter or mention.said in ORGANISATIONS.general:
                referent.type = "organisation"
        referent.anaphors.append(mention)
        self.owners[mention.number] = referent
