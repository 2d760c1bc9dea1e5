"""The words of a sentence that deny, hedge or suppose, and the stretches that they put in doubt."""

from functools import lru_cache
from itertools import compress

from cg_neo4j.knowledge import words
from cg_neo4j.knowledge.sentence import Sentence
from cg_neo4j.text.inflection import infinitive, is_verb, listed

_NEGATORS = listed(
    "not never no neither nor nobody none nothing nowhere no-one cannot hardly scarcely "
    "cant dont doesnt didnt isnt arent wasnt werent hasnt havent wont"
)
_NOT_NEGATING = {
    "not": listed("only just merely simply least surprisingly"),
    "no": listed("doubt matter wonder sooner"),
    "nothing": listed("but"),
}
_HEDGES = words.MODALS | listed(
    "perhaps maybe possibly probably likely unlikely allegedly reportedly apparently supposedly "
    "presumably arguably potentially seemingly purportedly conceivably hopefully rarely seldom "
    "barely ostensibly theoretically hypothetically falsely wrongly mistakenly either seem seems "
    "seemed"
)
# These two count only before "to", as in "fails to cure" and "is thought to cure".
_FAILING = listed("fail refuse decline neglect cease unable forget yet unlikely impossible")
_GUESSING = listed(
    "appear think believe say expect allege report rumour rumor suppose claim estimate have need "
    "suspect presume assume consider predict project forecast repute pretend"
)
_INVERTING = words.AUXILIARIES - {"having", "being"}
_CONDITIONS = listed("if unless supposing assuming")
_DOUBTS = words.SUPPOSING | listed(
    "allegation belief idea myth notion rumour rumor theory hypothesis possibility chance risk "
    "suggestion suspicion speculation assumption assertion accusation misconception concern lie "
    "view opinion impression expectation prediction denial false untrue wrong possible probable "
    "impossible doubtful unclear uncertain unknown unproven plausible conceivable provided "
    "providing condition little lack absence insufficient scant weak without reject dismiss "
    "question"
)
_CUES = _NEGATORS | _HEDGES | {"few", "almost", "nearly", "to"}
_FAR_REACHING = _DOUBTS | {"whether", "like", "so", "?"}


@lru_cache(maxsize=25_000)
def _is_cue(word: str) -> bool:
    return word in _CUES or infinitive(word) in words.DENYING or word.endswith("n't")


class Cues:
    """Positions in one sentence, in which clauses have their subjects at `openings`.

    `negators` and `hedges` bear on the clause that they stand in, and `conditions` on the whole
    sentence. `doubted` says for each position whether a verb there depends on a denial or a doubt.
    """

    def __init__(self, sentence: Sentence, openings: set[int]):
        self._sentence = sentence
        self.negators: set[int] = set()
        self.hedges: set[int] = set()
        lemmas = list(map(infinitive, sentence.words))
        for at, word in compress(enumerate(sentence.words), map(_is_cue, sentence.words)):
            if word in _NEGATORS or word.endswith("n't"):
                self.negators.update([at] * self._negates(at))
            if word in _HEDGES or word in ("few", "almost", "nearly"):
                self.hedges.update([at] * self._hedges(at))
            if word == "to" and (verb := self._before_infinitive(at)) is not None:
                self.negators.update([verb] * (lemmas[verb] in _FAILING))
                self.hedges.update([verb] * (lemmas[verb] in _GUESSING))
            if lemmas[at] in words.DENYING and sentence.roles[at + 1] == "V":
                self.negators.add(at)
        self.conditions = self._conditions(lemmas)
        is_plain = not (self.negators or self.hedges) and _FAR_REACHING.isdisjoint(lemmas)
        self.doubted = [False] * len(lemmas) if is_plain else self._doubted(lemmas, openings)

    def _negates(self, at: int) -> bool:
        said = self._sentence.words
        word, following = said[at], said[at + 1]
        if word.endswith("n't") or (word == "not" and said[at - 1] in words.MODALS):
            # "doesn't only cure" denies nothing, but "can't just leave" does.
            return following != "only"
        if word == "no":
            is_bound = following in ("fewer", "less", "more") and said[at + 2] == "than"
            is_label = following == "." and words.is_number(said[at + 2])
            if is_bound or is_label:
                return False
        return following not in _NOT_NEGATING.get(word, ())

    def _hedges(self, at: int) -> bool:
        """Not so the month of May, "a few" or "nearly all"."""
        roles, said = self._sentence.roles, self._sentence.words
        if said[at] in words.MODALS:
            return roles[at] in "XA"
        if said[at] in ("almost", "nearly"):
            return roles[at + 1] == "V"
        if said[at] == "either":
            return "or" in said[at:]
        return said[at] != "few" or roles[at - 1] not in "DN"

    def _before_infinitive(self, to: int) -> int | None:
        """The word that "to" and a verb complete: "fails" in "fails to cure"."""
        sentence = self._sentence
        verb = sentence.after(to + 1)
        word = sentence.words[verb]
        follows = sentence.roles[verb] in "VX" or (is_verb(word) and infinitive(word) == word)
        if not to or not follows:
            return None
        return to - 1 if sentence.words[to - 1] == "yet" else max(sentence.before(to), 0)

    def _conditions(self, lemmas: list[str]) -> list[int]:
        """What makes the whole sentence a question or a supposition."""
        sentence = self._sentence
        said, roles = sentence.words, sentence.roles
        first = sentence.after(0, '"C(')
        before_subject = roles[first + 1 : first + 2] in ("N", "D", "O")
        is_inverted = said[first] in _INVERTING and before_subject
        # "That zinc works is a myth."
        is_topic = said[first] == "that" and before_subject and roles.count("V") > 0
        is_doubted = is_topic and (bool(self.negators) or not _DOUBTS.isdisjoint(lemmas))
        opens = said[first] in ("suppose", "imagine", "assume") or is_doubted
        found = [first] if opens or (is_inverted and roles[first] != "N") else []
        found += compress(range(len(said)), map(_CONDITIONS.__contains__, said))
        ending = range(sentence.before(sentence.size, '";)') + 1, sentence.size)
        return found + [at for at in ending if "?" in said[at]]

    def _doubted(self, lemmas: list[str], openings: set[int]) -> list[bool]:
        """As after "no sign that", "the myth that", "critics think" and "whether"."""
        roles, said = self._sentence.roles, self._sentence.words
        doubted = []
        # A cue reaches a clause that follows directly, or one that follows "that".
        directly = through_that = inside = False
        for at, role in enumerate(roles):
            word = said[at]
            is_complement = through_that and role == "H" and roles[at + 1] not in "VX"
            inside = inside or is_complement or (directly and at in openings) or word == "whether"
            if word in (";", ".", "because") or (word in ("but", "yet") and roles[at - 1] == ","):
                directly = through_that = inside = False
            elif role in ",;CS" and word not in ("what", "how", "why"):
                directly, through_that = False, through_that and role == ","
            doubted.append(inside)
            is_likeness = word == "like" and lemmas[at - 1] in ("look", "sound", "feel")
            if at in self.negators or at in self.hedges or is_likeness:
                directly = through_that = True
            elif lemmas[at] in _DOUBTS or (word == "so" and said[at + 1] == "that"):
                through_that = True
                directly = directly or (role == "V" and lemmas[at] in words.SUPPOSING)
                directly = directly or said[at + 1] == "of" or roles[at + 1] == "O"
        if "?" in said:
            last = len(said) - said[::-1].index("?")
            first = max(roles.rfind('"', 0, last), 0)
            doubted[first:last] = [True] * (last - first)
        return doubted
