"""Which words of a question may stand for a property or a class of the base."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from cg_neo4j.graph.subnet import Form
from cg_neo4j.search import vocabulary
from cg_neo4j.search.ontology import Name, Ontology
from cg_neo4j.search.question import ASKING, Word, Words
from cg_neo4j.search.spelling import mended
from cg_neo4j.search.wording import Wording, is_misspelling, kin, lemmas
from cg_neo4j.store.answers import Resource
from cg_neo4j.text import closed
from cg_neo4j.text.filing import FILED_UNDER
from cg_neo4j.text.inflection import listed, singular

Positions = frozenset[int]
"""Some of a question's words."""

LEAST_LIKENESS = 0.35
SURE = 0.5
"""A word that is no more like its property or class than this is reported as unchecked."""
_LISTED = 0.9
_MINOR = listed("place name of by is in for to as has the former current associated")
_REACH = 4


class Fit(NamedTuple):
    """Words that say a property, of which `head` says most. Its `converse` holds the other way."""

    words: Positions
    head: int
    likeness: float
    converse: bool = False

    @property
    def is_sure(self) -> bool:
        return self.likeness > SURE


class Kind(NamedTuple):
    """Words that say what class a thing is of."""

    words: Positions
    classes: frozenset[str]
    likeness: float

    @property
    def is_sure(self) -> bool:
        return self.likeness > SURE


class Alignment:
    """One question's words against one ontology. `focus` is the noun that says what is asked.

    `linked` has the linker's confidence for each word that may be part of a thing's name.
    """

    def __init__(
        self, words: Words, ontology: Ontology, wording: Wording, linked: Mapping[int, float]
    ):
        words = mended(words, ontology.words)
        self.words, self.ontology, self._wording, self.linked = words, ontology, wording, linked
        self.content = [
            at
            for at, w in enumerate(words)
            if w.key in vocabulary.SEQUENCE or not (w.is_function or w.is_adverb)
        ]
        self.asks = next((w.key for w in words[:2] + words[-1:] if w.key in ASKING), "")
        self.kinds = [kind for at in self.content if (kind := self._kind(at))]
        self._filed = cache(self._filed_under)
        self.fits = cache(self._fits)
        self.likeness = cache(self._likeness)
        self.gist = cache(self._gist)
        focus = self._focus()
        self.focus = None if focus is None or _is_anything(words[focus]) else focus

    def is_class(self, at: int) -> bool:
        return any(at == max(kind.words) for kind in self.kinds)

    def has_of(self, at: int) -> bool:
        return any(word.key == "of" for word in self.words[at + 1 : at + 2])

    def _gist(self, name: Name) -> float:
        """How near the question as a whole is to a property, its names aside. 0 is middling."""
        said = [
            w.key
            for at, w in enumerate(self.words)
            if self.linked.get(at, 0) < 0.4 or not w.is_name
        ]
        cosine = self._wording.cosine(" ".join(said), " ".join(name))
        return cosine - 0.3 if self._wording.has_encoder else 0.0

    def is_light(self, at: int) -> bool:
        word = self.words[at]
        is_compound = at - 1 in self.content and self.words[at - 1].tag in ("NN", "VBG")
        # "Resting place" and "known for" say properties.
        if (is_compound and at == self.focus) or self._is_fame(at):
            return False
        return not word.is_name and not vocabulary.LIGHT.isdisjoint(lemmas(word.key))

    def has_property(self, at: int) -> bool:
        """Whether the base has a property of a word's own."""
        own = self._filed(at) | {singular(self.words[at].key)}
        return not self.ontology.property_names.isdisjoint(own)

    def _is_fame(self, at: int) -> bool:
        around = (*self.words[:1], *self.words[at + 1 : at + 2], self.words[-1])
        return self.words[at].key in ("famous", "known") and any(w.key == "for" for w in around)

    def _filed_under(self, at: int) -> set[str]:
        if self._is_fame(at):
            return {"knownfor"}
        key = self.words[at].key
        # "Found" alone is a form of "find", and only "founded" is of founding.
        listed = (FILED_UNDER.get(lemma, ()) for lemma in lemmas(key) if key != "found")
        return {name.replace(" ", "") for names in listed for name in names}

    def is_of(self, kind: Kind, thing: Resource) -> bool | None:
        """Whether a thing is of a kind, or None where its classes are too general to tell."""
        if not kind.classes.isdisjoint(self.ontology.above(thing.classes)):
            return True
        return None if self.ontology.above(kind.classes).issuperset(thing.classes) else False

    def _fits(self, name: Name) -> list[Fit]:
        """The ways in which the question may say a property, the likeliest first."""
        found = [Fit(frozenset({at}), at, self.likeness(at, name)) for at in self.content]
        hits = [{at: s for at in self.content if (s := self._akin(at, part))} for part in name]
        for head in sorted({at for hit in hits for at in hit}) if len(name) > 1 else ():
            near = [
                max(((s, -abs(at - head), at) for at, s in hit.items() if abs(at - head) <= _REACH))
                if any(abs(at - head) <= _REACH for at in hit)
                else (0.0, 0, -1)
                for hit in hits
            ]
            words = frozenset(at for _, _, at in near if at >= 0)
            if len(words) > 1:
                found.append(Fit(words, max(words), _coverage(name, [s for s, _, _ in near])))
        for at in self.content:
            pair = self.words[at : at + 2]
            if at + 1 in self.content and pair[0].key + singular(pair[1].key) == "".join(name):
                found.append(Fit(frozenset({at, at + 1}), at + 1, 1.0))
            if vocabulary.CONVERSES.get(singular(pair[0].key)) == " ".join(name):
                found = [fit for fit in found if fit.head != at]
                found.append(Fit(frozenset({at}), at, _LISTED - 0.1, converse=True))
        found = [fit for fit in dict.fromkeys(found) if fit.likeness >= LEAST_LIKENESS]
        return sorted(found, key=lambda fit: (-fit.likeness * len(fit.words), fit.head))

    def _likeness(self, at: int, name: Name) -> float:
        """How well one word alone says a property."""
        word, label = self.words[at], " ".join(name)
        spelled = _coverage(name, [self._akin(at, part) for part in name])
        filed = self._filed(at)
        joined, noun = "".join(name), singular(word.key)
        if joined in (noun, word.key.removesuffix("s")):
            return 1.0
        if joined in filed or f"{joined}s" in filed:
            return max(spelled, _LISTED)
        if spelled >= 0.7 or word.is_name or word.is_function or self.is_light(at):
            return spelled
        guessed = min((self._wording.cosine(word.key, label) - 0.3) / 0.6, 0.7)
        # "Died" is near "birth place", but a word that has a property of its own means that one.
        return max(spelled, guessed * (0.4 if self.has_property(at) else 1.0))

    def _akin(self, at: int, part: str) -> float:
        word = self.words[at]
        if word.is_name:
            return float(singular(word.key) == singular(part))
        likeness = max(kin(word.key).get(form, 0.0) for form in lemmas(part))
        return likeness or 0.9 * is_misspelling(singular(word.key), part)

    def _kind(self, at: int) -> Kind | None:
        """The classes that a noun names, with as many of the words before it as they have."""
        word = self.words[at]
        if word.tag.startswith(("VBD", "VBN", "VBG")) or self._is_verb(at) or _is_anything(word):
            return None
        before = {k: self._class_words(k) for k in range(max(at - 2, 0), at) if k in self.content}
        options = []
        for said in sorted(filter(str.strip, self._class_words(at))):
            *modifiers, head = said.split()
            for iri in self.ontology.by_head.get(head, ()):
                name = self.ontology.name(iri)
                if modifiers and " ".join(name) != said:
                    continue
                rest = () if modifiers else name[:-1]
                words = {k for k, forms in before.items() if not forms.isdisjoint(rest)}
                is_whole = all(any(part in before[k] for k in words) for part in rest)
                options.append(((len(words), is_whole), frozenset({at, *words}), iri))
        if not options:
            return None
        best, positions, _ = max(options, key=lambda option: option[0])
        # "Bands" are those of the class Band, and "games" are of every class of games.
        classes = frozenset(iri for rank, _, iri in options if rank[0] == best[0])
        return Kind(positions, classes, 1.0 if best[1] else 0.8)

    def _is_verb(self, at: int) -> bool:
        """Whether a word that may be a noun is a verb, as in "Who plays" and "people work at"."""
        word, after = self.words[at], self.words[at + 1 : at + 2]
        before = next((w.key for w in reversed(self.words[:at]) if w.key != "all"), "")
        agrees = singular(before) != before and singular(word.key) == word.key
        is_main = agrees and any(w.key in closed.PREPOSITIONS - {"of"} for w in after)
        return word.may_be_verb and (is_main or before in ("who", "that", "to"))

    def _class_words(self, at: int) -> set[str]:
        noun = singular(self.words[at].key)
        return {
            self.words[at].key,
            noun,
            noun.removesuffix("s"),
            f"{noun}s",
            *vocabulary.CLASSES.get(noun, ()),
        }

    def _focus(self) -> int | None:
        """The last word of the first run of nouns, if only "what", "is" and the like precede it."""
        first = next((at for at in self.content if self.words[at].key not in _LEADING), None)
        # "Ann has led which teams?" says last what it asks for.
        asked = [at + 1 for at, word in enumerate(self.words) if word.key == "which"]
        if not self.asks and asked and asked[0] in self.content and asked[0] > len(self.words) - 3:
            return len(self.words) - 1
        if first is None:
            return None
        if self.words[first].tag in ("VBD", "VBN", "VBG") and not self.words[first].has_article:
            return None
        opening = {word.key for word in self.words[:first]}
        is_stranded = self.words[-1].key in closed.PREPOSITIONS and bool(opening & closed.BE)
        if self._is_verb(first):
            return None
        if opening & {"where", "when", "whose"} or opening & closed.DO or is_stranded:
            return None
        nouns_of_kinds = {max(kind.words) for kind in self.kinds}
        if self.words[first].tag == "VBZ" and not self.words[first].has_article:
            is_verb = self.words[first].form is Form.RELATION and first not in nouns_of_kinds
            return None if is_verb else first
        last = first
        while last + 1 in self.content and self.words[last + 1].lead in ("", "."):
            following, current = self.words[last + 1], self.words[last]
            if current.is_possessive and not current.is_name and opening & {"which", "what"}:
                break
            if current.is_name and following.tag in ("VBN", "VBD") and last + 2 in nouns_of_kinds:
                return last + 2
            is_verb = following.tag.startswith("VB") and following.form is not Form.CLASS
            if is_verb and last + 1 not in nouns_of_kinds:
                break
            is_plural = singular(current.key) != current.key and not current.is_possessive
            if (is_plural or last in nouns_of_kinds) and last + 1 not in nouns_of_kinds:
                break
            last += 1
        nouns = [at for at in range(first, last + 1) if not self.words[at].is_name]
        return nouns[-1] if nouns else None


_LEADING = listed("name names list set number total")


def _is_anything(word: Word) -> bool:
    return singular(word.key) in ("thing", "item", "stuff")


def _coverage(name: Name, likenesses: list[float]) -> float:
    """The share of a name that was said. Its last word of substance counts most."""
    major = [at for at, part in enumerate(name) if part not in _MINOR] or list(range(len(name)))
    weights = [1.0 if at == major[-1] else 0.7 if at in major else 0.15 for at in range(len(name))]
    if not any(likenesses[at] for at in major):
        return 0.0
    return sum(w * s for w, s in zip(weights, likenesses, strict=True)) / sum(weights)
