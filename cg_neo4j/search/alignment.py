"""Which words of a question may stand for a property or a class of the base."""

from functools import cache
from typing import NamedTuple

from cg_neo4j.graph.subnet import Form
from cg_neo4j.knowledge import words as closed
from cg_neo4j.search import vocabulary
from cg_neo4j.search.ontology import Name, Ontology
from cg_neo4j.search.question import ASKING, Words
from cg_neo4j.search.wording import Wording, is_misspelling, kin, lemmas
from cg_neo4j.store.answers import Resource
from cg_neo4j.text.inflection import listed, singular

Positions = frozenset[int]
"""Some of a question's words."""

LEAST_LIKENESS = 0.35
_LISTED = 0.9
_MINOR = listed("place name of by is in for to as has the former current associated")
_REACH = 4


class Fit(NamedTuple):
    """Words that say a property, of which `head` says most. Its `converse` holds the other way."""

    words: Positions
    head: int
    likeness: float
    converse: bool = False


class Kind(NamedTuple):
    """Words that say what class a thing is of."""

    words: Positions
    classes: frozenset[str]
    likeness: float

    @property
    def is_sure(self) -> bool:
        return self.likeness > 0.5


class Alignment:
    """One question's words against one ontology. `focus` is the noun that says what is asked."""

    def __init__(self, words: Words, ontology: Ontology, wording: Wording):
        self.words, self.ontology, self._wording = words, ontology, wording
        self.content = [at for at, w in enumerate(words) if not (w.is_function or w.is_adverb)]
        self.asks = next((w.key for w in words[:2] + words[-1:] if w.key in ASKING), "")
        self.kinds = [kind for at in self.content if (kind := self._kind(at))]
        self._filed = cache(self._filed_under)
        self.fits = cache(self._fits)
        self.likeness = cache(self._likeness)
        self.focus = self._focus()

    def is_light(self, at: int) -> bool:
        word = self.words[at]
        return not word.is_name and not vocabulary.LIGHT.isdisjoint(lemmas(word.key))

    def has_property(self, at: int) -> bool:
        """Whether the base has a property of a word's own."""
        own = self._filed(at) | {singular(self.words[at].key)}
        return not self.ontology.property_names.isdisjoint(own)

    def _filed_under(self, at: int) -> set[str]:
        key = self.words[at].key
        # "Found" alone is a form of "find", and only "founded" is of founding.
        listed = (vocabulary.PROPERTIES.get(lemma, ()) for lemma in lemmas(key) if key != "found")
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
        if joined == noun:
            return 1.0
        if joined in filed or f"{joined}s" in filed:
            return max(spelled, _LISTED)
        if spelled >= 0.7 or word.is_name or self.is_light(at):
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
        if word.tag.startswith(("VBD", "VBN", "VBG")) or self._is_verb(at):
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
        """Whether a word that may be a noun is the verb of "who", as in "Who plays"."""
        before = [word.key for word in self.words[:at] if word.key != "all"]
        return self.words[at].may_be_verb and before[-1:] in (["who"], ["that"], ["to"])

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
        if first is None or self.words[first].tag.startswith(("VBD", "VBN", "VBG")):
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


def _coverage(name: Name, likenesses: list[float]) -> float:
    """The share of a name that was said. Its last word of substance counts most."""
    major = [at for at, part in enumerate(name) if part not in _MINOR] or list(range(len(name)))
    weights = [1.0 if at == major[-1] else 0.7 if at in major else 0.15 for at in range(len(name))]
    if not any(likenesses[at] for at in major):
        return 0.0
    return sum(w * s for w, s in zip(weights, likenesses, strict=True)) / sum(weights)
