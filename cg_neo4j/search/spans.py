"""Candidates from the reading model, which is given the best sentences of the best passages."""

from collections.abc import Iterator, Mapping, Sequence, Set
from math import log, tanh
from typing import NamedTuple

from cg_neo4j.entities.keys import is_pronoun
from cg_neo4j.entities.stems import keywords, stems
from cg_neo4j.graph.passages import Passage, PassageEntity, PassageSentence
from cg_neo4j.search import wording
from cg_neo4j.search.answers import Answer, AnswerQuery, Quote, Source
from cg_neo4j.search.comprehension import Extract, ReadingModel
from cg_neo4j.search.question import Asked, Question
from cg_neo4j.search.ranker import Candidate, plain, summed
from cg_neo4j.search.routes import Thing, Trail
from cg_neo4j.search.stance import Stated
from cg_neo4j.store.answers import script

READ_WORDS = 190
"""The model's cost grows with this, and it is most of a question's."""
#: A passage is read if it has this share of the question's words, weighed by their rarity.
LEAST_COVERAGE = 0.25
#: A passage is left out if its score is under this share of the best one's.
_NEAR_BEST = 0.6
_LEAST_CHANCE = 0.02


class Excerpt(NamedTuple):
    """A sentence to read. `rank` is its passage's, and `coverage` as a passage's is."""

    rank: int
    passage: Passage
    sentence: PassageSentence
    coverage: float
    stems: frozenset[str]


def excerpts(passages: Sequence[Passage], rarities: Mapping[str, float]) -> list[Excerpt]:
    """The sentences that the model has time for, in the order of the passages and of the text."""
    if not any(_is_worth_reading(passage, rarities) for passage in passages):
        return []
    scored, total = [], sum(rarities.values())
    for rank, passage in enumerate(passages):
        own = []
        for one in passage.sentences:
            names = [
                e.name
                for e in passage.entities
                if any(one.start <= a < one.end for a, _ in e.mentions)
            ]
            said = frozenset(stems(" ".join([one.text, *names])))
            coverage = sum(rarity for stem, rarity in rarities.items() if stem in said) / total
            own.append(Excerpt(rank, passage, one, coverage, said))
        share = passage.score / passages[0].score
        for at, excerpt in enumerate(own if share >= _NEAR_BEST else ()):
            # An answer often stands next to the sentence that has the question's words.
            beside = max(other.coverage for other in own[max(at - 1, 0) : at + 2])
            scored.append((excerpt.coverage + 0.5 * beside + share, excerpt))
    chosen, room = list[Excerpt](), READ_WORDS
    for _, excerpt in sorted(scored, key=lambda each: -each[0]):
        if (size := len(excerpt.sentence.text.split())) <= room or not chosen:
            chosen.append(excerpt)
            room -= size
    return sorted(chosen, key=lambda excerpt: (excerpt.rank, excerpt.sentence.start))


def _is_worth_reading(passage: Passage, rarities: Mapping[str, float]) -> bool:
    """In a small memory no word is rare but an absent one, so half of the words will also do."""
    shared = rarities.keys() & set(stems(passage.text))
    return passage.coverage >= LEAST_COVERAGE or 2 * len(shared) >= len(rarities)


def extracted(
    question: Question, read: Sequence[Excerpt], pool: Sequence[Stated], model: ReadingModel
) -> Iterator[Candidate]:
    """`pool` has the statements of the sentences."""
    text = " ".join(excerpt.sentence.text for excerpt in read)
    extracts = model.extracts(question.text.strip(), text)
    offset = 0
    for excerpt in read:
        length = len(excerpt.sentence.text)
        for rank, (start, end, chance, margin) in enumerate(extracts):
            if offset <= start < offset + length and chance >= _LEAST_CHANCE:
                own = Extract(start - offset, min(end - offset, length), chance, margin)
                span = Span(question, excerpt, own, pool, read, rank)
                if not is_pronoun(span.trail.thing.label):
                    yield span
        offset += length + 1


def _is_among(word: Asked, said: Set[str]) -> bool:
    others = () if word.is_name else wording.synonyms(word)
    return word.stem in said or any(set(stems(other)) <= said for other in others)


class Span(Candidate):
    """Words of a sentence, or the entity that they mention."""

    origin = "text"

    def __init__(
        self,
        question: Question,
        excerpt: Excerpt,
        extract: Extract,
        pool: Sequence[Stated],
        read: Sequence[Excerpt],
        rank: int,
    ):
        self._question, self._excerpt, self._extract = question, excerpt, extract
        self._words = excerpt.sentence.text[extract.start : extract.end]
        self._entities = list(self._mentioned())
        thing = Thing(self._words)
        for entity, mention in self._entities:
            if plain(mention) == plain(self._words) and entity.type not in ("time", "quantity"):
                thing = Thing(entity.name, entity.iri, entity.id)
        fitting = sorted(self._statements(pool), key=lambda one: -one[0])
        self._said, stated = fitting[0] if fitting else (0.0, None)
        self.trail = stated.trail(question, thing) if stated else Trail(thing, (self._quote(),))
        passage = {*stems(excerpt.passage.text), *stems(excerpt.passage.document.title or "")}
        passage |= {stem for entity in excerpt.passage.entities for stem in stems(entity.name)}
        words = [question.words[at] for at in sorted(question.content)]
        self._absent = [word for word in words if not _is_among(word, passage)]
        self.unchecked = tuple(w.text for w in self._absent if w.is_name or w.universal == "NUM")
        self.features = summed(self._features(read, rank))

    def answers(self) -> list[Answer]:
        thing, evidence, negated, hedged, qualifiers, *_ = self.trail
        return [Answer(thing.label, thing.iri, 0, evidence, negated, hedged, qualifiers)]

    def query(self) -> AnswerQuery:
        start, end, *_ = self._extract
        place = {"id": self._excerpt.sentence.id, "start": start, "length": end - start}
        return AnswerQuery(*script([("span", place)]), 1)

    def _mentioned(self) -> Iterator[tuple[PassageEntity, str]]:
        """The entities whose mentions overlap the span, with those mentions' words."""
        sentence, (start, end, *_) = self._excerpt.sentence, self._extract
        for entity in self._excerpt.passage.entities:
            for a, b in ((a - sentence.start, b - sentence.start) for a, b in entity.mentions):
                if a < end and start < b:
                    yield entity, sentence.text[max(a, 0) : b]

    def _statements(self, pool: Sequence[Stated]) -> Iterator[tuple[float, Stated]]:
        """The sentence's statements that may be the one asked about, with how well each fits."""
        question, (start, end, *_) = self._question, self._extract
        place = self._excerpt.passage.document.id, self._excerpt.sentence.start
        asked = set(keywords(question.text))
        for stated in (one for one in pool if (one.quote.document.id, one.quote.start) == place):
            roles = [role for role in stated.statement.roles if role.statement is None]
            holds = any(role.start < end and start < role.end for role in roles)
            fits = wording.fits(question, tuple(stated.statement.event.split()), question.content)
            said = fits[0].likeness if fits else 0
            shared = len(asked & set(stems(" ".join(role.phrase for role in roles)))) / len(asked)
            if holds or said >= wording.SURE:
                yield holds + said + shared, stated

    def _quote(self) -> Quote:
        _, passage, (_, start, end, text), *_ = self._excerpt
        own = passage.document
        source = Source(own.id, own.name, own.title, own.url, own.date)
        return Quote("", "", "", False, False, 0.0, text, start, end, source, own.page_at(start))

    def _features(self, read: Sequence[Excerpt], rank: int) -> Iterator[tuple[str, float]]:
        question, excerpt, (_, _, chance, margin) = self._question, self._excerpt, self._extract
        yield "span", 1
        yield f"from spans for {question.asks}", 1
        yield "span chance", log(chance)
        yield "span is first", rank == 0
        yield "span margin", (margin - log(chance)) / 5
        yield "span beats none", tanh((margin - log(chance)) / 3)
        yield "passage rank", log(1 + excerpt.rank)
        yield "passage coverage", 3 * excerpt.passage.coverage
        yield "passage similarity", 3 * excerpt.passage.similarity
        yield "sentence coverage", 3 * excerpt.coverage
        yield "sentence behind", 3 * (max(other.coverage for other in read) - excerpt.coverage)
        yield "absent names", min(len(self.unchecked), 2)
        yield "absent verbs", any(word.is_verb for word in self._absent)
        focus = None if question.focus is None else question.words[question.focus]
        yield "absent focus", focus in self._absent
        names = [word for word in question.words if word.is_name or word.universal == "NUM"]
        yield "names elsewhere", any(word.stem not in excerpt.stems for word in names)
        content = (question.words[at] for at in question.content)
        unsaid = [word for word in content if not _is_among(word, excerpt.stems)]
        yield "absent words", len(self._absent) / len(question.content)
        yield "absent from the sentence", len(unsaid) / len(question.content)
        yield "absent relations", sum(word.form == "relation" for word in unsaid)
        yield "span is asked", {word.stem for word in question.words}.issuperset(stems(self._words))
        yield "span length", log(len(self._words.split()) or 1)
        yield "span's statement", self._said
        yield "span is no fact", self.trail.negated or self.trail.hedged
        yield "span misses a denial", question.is_negated and not self.trail.negated
        yield "span for a comparison", bool(question.comparison and question.comparison.bound)
        if question.asks in ("who", "when", "where", "count"):
            type_ = self._entities[0][0].type if self._entities else "plain"
            yield f"{question.asks} gets a span of {type_}", 1
