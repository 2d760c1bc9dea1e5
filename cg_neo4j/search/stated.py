"""Matching one condition of a question against the stored statements."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from cg_neo4j.knowledge import words as closed
from cg_neo4j.knowledge.terms import term_key
from cg_neo4j.search import vocabulary
from cg_neo4j.search.answers import Answer, Quote, Source
from cg_neo4j.search.frames import AGENT, PATIENT, Frame, Slot, Term, frames, titles
from cg_neo4j.search.goals import ANYWHERE, Condition, Known
from cg_neo4j.search.naming import LOOSE, SHORTENED, Phrase, holds
from cg_neo4j.search.question import Words, spelled
from cg_neo4j.search.wording import Wording, alternatives, participles
from cg_neo4j.store.answers import Lookups
from cg_neo4j.store.database import Row

_AT = frozenset({"in", "at", "on", "inside", "within"})
_OPPOSITES = [{"from", "to"}, {"from", "into"}, {"from", "in"}, {"for", "against"}]
_OPPOSITES += [{"before", "after"}, {"with", "without"}, {"above", "below"}, {"over", "under"}]
_TELLING = {
    "when": ("when", "after", "before", "during", "since", "until"),
    "why": ("because", "for"),
    "how": ("by", "through", "via", "with"),
}


class Found(NamedTuple):
    """An answer, the `phrase` that it was cut from, and the `name` of its thing."""

    answer: Answer
    phrase: str = ""
    name: str = ""


class Statements:
    """The stored statements, for one question. `link` gives the IRIs that a phrase surely names."""

    def __init__(
        self, lookups: Lookups, wording: Wording, link: Callable[[Words], set[str]], aliases: bool
    ):
        self._lookups, self._wording, self._link = lookups, wording, link
        self._has_aliases = aliases
        self._rows: dict[object, list[Row]] = {}
        self.phrase = cache(self._phrase)

    def meeting(self, condition: Condition, phrases: Sequence[Phrase]) -> list[Found]:
        """What fills a condition's gap. There is a phrase for each of its known sides."""
        found = []
        for row in self._candidates(condition, phrases):
            quote, readings = _read(row)
            if condition.is_negated and not quote.negated:
                continue
            fits = [
                (likeness * fit * condition.weight, fit, frame, used, is_title)
                for frame, is_title in readings
                if (likeness := self._wording.likeness(condition.relation, frame.relation))
                for fit, used in [_fit(condition.known, phrases, frame, quote)]
                if fit
            ]
            for score, fit, frame, used, is_title in sorted(fits, key=lambda fit: -fit[0]):
                # "Acme founder Ada did not win" still makes Ada the founder.
                negated, hedged = quote.negated and not is_title, quote.hedged and not is_title
                score *= 0.9 + 0.1 * quote.confidence
                if condition.gap is None:
                    # That zinc does not cure one disease says nothing of the others.
                    if fit >= SHORTENED**2 or not negated:
                        label = _VERDICTS[negated, hedged]
                        found.append(Found(Answer(label, None, score, (quote,), negated, hedged)))
                    break
                if filled := _filled(condition.gap, frame, used):
                    label, slot = filled
                    name = slot.term.name if slot.term else label
                    iri = slot.term.iri if slot.term and _bare(name) == label else None
                    answer = Answer(label, iri, score, (quote,), negated, hedged)
                    found.append(Found(answer, slot.phrase, name))
                    break
        return found

    def about(self, phrase: Phrase) -> list[Answer]:
        """What is said of a thing, for a query that only names it."""
        found = []
        for row in self._fetch(phrase, None, frozenset()):
            quote, readings = _read(row)
            sides = [s for frame, _ in readings[:1] for s in frame.slots if s.term]
            if fit := max((phrase.fit(slot, quote) for slot in sides), default=0):
                label = " ".join(filter(None, (quote.subject, quote.predicate, quote.object)))
                score = fit * (0.9 + 0.1 * quote.confidence)
                found.append(Answer(label, None, score, (quote,), quote.negated, quote.hedged))
        return found

    def classes(self, names: Sequence[str]) -> dict[str, set[str]]:
        """By each name's key, what the statements say that it is: "firm" for "Acme is a firm"."""
        found: dict[str, set[str]] = {term_key(name): set() for name in names}
        for row in self._lookups.statements(["be"], keys=found) if found else ():
            subject, target = row["subject"], row["object"]
            is_plain = row["verb"] == "be" and not any(row["quote"][3:5])
            if is_plain and subject and target and subject[0] in found:
                found[subject[0]].add(target[0])
        return found

    def _phrase(self, words: Words, iri: str | None = None) -> Phrase:
        key = term_key(spelled(words))
        merged = self._lookups.aliases([key]) if self._has_aliases else {}
        iris = {iri} if iri else self._link(words)
        documents = cache(lambda: self._lookups.documents_naming(merged.get(key, key)))
        return Phrase(words, frozenset({key, *merged.values()}), frozenset(iris), documents)

    def _candidates(self, condition: Condition, phrases: Sequence[Phrase]) -> list[Row]:
        relations = alternatives(condition.relation)
        verbs = frozenset(name.split()[0] for name, is_noun in relations if not is_noun)
        nouns = frozenset(name for name, is_noun in relations if is_noun)
        sides = [
            (side.role in (AGENT, PATIENT) and len(side.words) < 5, phrase.is_name, -at)
            for at, (side, phrase) in enumerate(zip(condition.known, phrases, strict=True))
            if not all(word.is_function for word in side.words)
        ]
        if sides:
            phrase = phrases[-max(sides)[2]]
            if condition.relation.name == "be":
                return self._fetch(phrase, None, frozenset())
            return self._fetch(phrase, verbs | _participles(condition), nouns)
        if verbs not in self._rows:
            predicates = verbs | {f"be {word}" for word in _participles(condition)}
            self._rows[verbs] = self._lookups.statements((), predicates=predicates)
        return self._rows[verbs]

    def _fetch(
        self, phrase: Phrase, verbs: frozenset[str] | None, nouns: frozenset[str]
    ) -> list[Row]:
        key = (phrase.keys, phrase.iris, verbs, nouns)
        if key not in self._rows:
            names = {term_key(word.text) for word in phrase.words if word.is_name}
            self._rows[key] = self._lookups.statements(
                verbs,
                keys=phrase.keys,
                heads=phrase.heads() | names,
                beginnings=phrase.beginnings(),
                iris=phrase.iris,
                nouns=nouns,
            )
        return self._rows[key]


_VERDICTS = {
    (False, False): "yes",
    (True, False): "no",
    (False, True): "perhaps",
    (True, True): "perhaps not",
}


def _participles(condition: Condition) -> frozenset[str]:
    """The forms under which a passive keeps the condition's verbs."""
    names = (name for name, is_noun in alternatives(condition.relation) if not is_noun)
    return frozenset(form for name in names for form in participles(name.split()[0]))


def _read(row: Row) -> tuple[Quote, list[tuple[Frame, bool]]]:
    """A stored statement, and its frames, each with whether it is only a title."""
    subject, predicate, target, negated, hedged, confidence, sentence, start, end = row["quote"]
    source = Source(*row["document"])
    quote = Quote(
        subject, predicate, target, negated, hedged, confidence, sentence, start, end, source
    )
    doer, done = (Term(*row[side]) if row[side] else None for side in ("subject", "object"))
    said = [(frame, False) for frame in frames(quote, row["verb"], doer, done)]
    return quote, said + [
        (frame, True) for frame in (*titles(subject, doer), *titles(target, done))
    ]


def _fit(
    known: Sequence[Known], phrases: Sequence[Phrase], frame: Frame, quote: Quote
) -> tuple[float, set[Slot]]:
    """How well a frame has all the known sides, and the slots that they take up."""
    total, used = 1.0, set()
    for (role, words), phrase in zip(known, phrases, strict=True):
        slots = [s for s in frame.slots if s.role == role or {s.role, role} <= _AT]
        fits = [(phrase.fit(slot, quote), slot) for slot in slots if slot not in used]
        fit, slot = max(fits, key=lambda pair: pair[0], default=(0.0, None))
        if fit and slot:
            used.add(slot)
        elif role == ANYWHERE:
            fit = float(holds(quote.sentence, words))
        else:
            fit = LOOSE * _is_elsewhere(role, words, frame, quote)
        total *= fit
    return total, used


def _is_elsewhere(role: str, words: Words, frame: Frame, quote: Quote) -> bool:
    """Whether a side is in the statement in some looser way than as a phrase of its own."""
    if role == AGENT:
        return False
    if role == PATIENT:
        is_clause = frame.relation.name in closed.REPORTING or len(words) > 2
        return is_clause and frame.slots[0].role == AGENT and holds(quote.object, words)
    if role == "about":
        return holds(quote.object, words)
    for slot in frame.slots:
        is_core = slot.term and slot.role in (AGENT, PATIENT) and holds(slot.term.name, words)
        if is_core or ({slot.role, role} in _OPPOSITES and holds(slot.phrase, words)):
            return False
    return holds(quote.sentence, words)


def _filled(gap: str, frame: Frame, used: set[Slot]) -> tuple[str, Slot] | None:
    """The answer's label in a frame, and the slot that it starts in."""
    free = [slot for slot in frame.slots if slot not in used]
    slot = next(_fillers(gap, free), None)
    if slot is None:
        return None
    if slot.term and slot.term.name[:1].isupper() and gap not in ("amount", *_TELLING):
        return _bare(slot.term.name), slot
    end = slot.words[-1].end
    is_thing = slot.term is not None or slot.is_time or gap == "where"
    for later in frame.slots[frame.slots.index(slot) + 1 :]:
        is_detail = later.is_time or later.role in _AT or gap in ("where", "when")
        if later.text != slot.text or (is_thing and (later in used or is_detail)):
            break
        end = later.words[-1].end
    lead = f"{slot.role} " if slot.role in _TELLING.get(gap, ()) and slot.role != "when" else ""
    if lead and (at := slot.text.rfind(slot.role, 0, slot.words[0].start)) >= 0:
        return slot.text[at:end], slot
    return slot.text[slot.words[0].start : end], slot


def _fillers(gap: str, slots: Sequence[Slot]) -> Iterator[Slot]:
    if gap == "where":
        places = [s for s in slots if s.role in vocabulary.PLACING and not s.is_time]
        places = [s for s in places if s.term or s.words[-1].tag.startswith("NN")]
        places = [s for s in places if s.words[0].is_name or not s.words[0].tag.startswith("VB")]
        yield from sorted(places, key=lambda s: (not s.words[-1].is_name, s.role not in _AT))
    elif gap == "amount":
        yield from (s for s in slots[1:] if not s.is_time and has_number(s.words))
    elif gap in _TELLING:
        yield from (s for s in slots if gap == "when" and s.is_time and s.role != AGENT)
        yield from (s for s in slots if s.role in _TELLING[gap] and (gap == "when") >= s.is_time)
        yield from (s for s in slots if gap == "why" and s.role == "to" and s.words[0].may_be_verb)
    else:
        yield from (s for s in slots if s.role == gap or ({s.role, gap} <= _AT and not s.is_time))


def has_number(words: Words) -> bool:
    return any(closed.is_number(word.key) or word.tag == "CD" for word in words)


def _bare(name: str) -> str:
    return name.removeprefix("The ").removeprefix("the ")
