"""Candidates from the reading models, which are given the best sentences of the best passages."""

import re
from collections.abc import Iterator, Sequence, Set
from math import log, tanh

from cg_neo4j.entities.keys import is_pronoun
from cg_neo4j.entities.stems import keywords, stems
from cg_neo4j.graph.passages import PassageEntity
from cg_neo4j.search import wording
from cg_neo4j.search.answers import Answer, AnswerQuery, Quote, Source
from cg_neo4j.search.question import Asked, Question
from cg_neo4j.search.ranker import Candidate, plain, summed
from cg_neo4j.search.reading import Found
from cg_neo4j.search.routes import Thing, Trail
from cg_neo4j.search.stance import Stated, stated
from cg_neo4j.search.statements import Statements
from cg_neo4j.store.answers import Lookups, script

#: Under this coverage a passage is seldom on the question's topic.
_LITTLE = 0.45


def extracted(question: Question, answers: Sequence[Found], lookups: Lookups) -> "list[Span]":
    """The models' likeliest answer that is no pronoun, unless it mistakes the question.

    The ranker was no better than the models at choosing among several spans.
    """
    for found in answers:
        pool = stated(lookups.sentences([found.excerpt.sentence.id]))
        span = Span(question, found, pool)
        if not is_pronoun(span.trail.thing.label):
            return [] if _is_mistaken(question, found, pool) else [span]
    return []


def _is_mistaken(question: Question, found: Found, pool: Sequence[Stated]) -> bool:
    """It is the one name that was asked about or a figure for "who", or its sentence is turned."""
    names = [plain(question.phrase(name)) for name in question.names]
    is_echo = names == [plain(found.words)] and not question.has("or")
    is_figure = question.asks == "who" and not any(map(str.isalpha, found.words))
    return is_echo or is_figure or Statements(question, {}).turns(pool)


def _is_fuller(question: Question, entity: PassageEntity, mention: str) -> bool:
    """Whether to answer by the entity.

    A name gives way neither to a phrase that describes it, nor to the name that was asked about.
    """
    is_asked = question.stems.issuperset(keywords(entity.name))
    is_name = entity.name[0].isupper() and not re.search(r"[(:]", entity.name) and not is_asked
    return entity.type not in ("time", "quantity") and (is_name or is_pronoun(mention))


def _is_among(word: Asked, said: Set[str]) -> bool:
    others = () if word.is_name else wording.synonyms(word)
    is_said = word.stem in said or any(set(stems(other)) <= said for other in others)
    return is_said or any(wording.is_slip(word.key, word.stem, other) for other in said)


class Span(Candidate):
    """Words of a sentence, or the entity that they mention."""

    origin = "span"

    def __init__(self, question: Question, found: Found, pool: Sequence[Stated]):
        """`pool` has the sentence's statements."""
        excerpt, extract = self._excerpt, self.extract = found
        self._question, self._words = question, found.words
        thing = Thing(self._words)
        for entity, mention in self._mentioned():
            if plain(mention) == plain(self._words) and _is_fuller(question, entity, mention):
                thing = Thing(entity.name, entity.iri, entity.id)
        fitting = sorted(self._statements(pool), key=lambda one: -one[0])
        self._said, held = fitting[0] if fitting else (0.0, None)
        self.trail = held.trail(question, thing) if held else Trail(thing, (self._quote(),))
        if held and not self.trail.negated and (doubt := held.doubt(question, extract.start)):
            self.trail = self.trail._replace(
                hedged=True, qualifiers=(*self.trail.qualifiers, doubt)
            )
        passage = {*stems(excerpt.passage.text), *stems(excerpt.passage.document.title or "")}
        passage |= {stem for entity in excerpt.passage.entities for stem in stems(entity.name)}
        words = [question.words[at] for at in sorted(question.content)]
        names = (word for word in words if word.is_name or word.universal == "NUM")
        self.unchecked = tuple(word.text for word in names if not _is_among(word, passage))
        self.features = summed(self._features())

    def answers(self) -> list[Answer]:
        return [self.trail.answer()]

    def query(self) -> AnswerQuery:
        start, end, *_ = self.extract
        place = {"id": self._excerpt.sentence.id, "start": start, "length": end - start}
        return AnswerQuery(*script([("span", place)]), 1)

    def _mentioned(self) -> Iterator[tuple[PassageEntity, str]]:
        """The entities whose mentions overlap the span, with those mentions' words."""
        sentence, (start, end, *_) = self._excerpt.sentence, self.extract
        for entity in self._excerpt.passage.entities:
            for a, b in ((a - sentence.start, b - sentence.start) for a, b in entity.mentions):
                if a < end and start < b:
                    yield entity, sentence.text[max(a, 0) : b]

    def _statements(self, pool: Sequence[Stated]) -> Iterator[tuple[float, Stated]]:
        """The sentence's statements that may be the one asked about, with how well each fits."""
        question, (start, end, *_) = self._question, self.extract
        asked = set(keywords(question.text))
        for one in pool:
            roles = [role for role in one.statement.roles if role.statement is None]
            holds = any(role.start < end and start < role.end for role in roles)
            fits = wording.fits(question, tuple(one.statement.event.split()), question.content)
            said = fits[0].likeness if fits else 0
            shared = len(asked & set(stems(" ".join(role.phrase for role in roles)))) / len(asked)
            if holds or said >= wording.SURE:
                yield holds + said + shared / 2, one

    def _quote(self) -> Quote:
        _, passage, (_, start, end, text), *_ = self._excerpt
        own = passage.document
        source = Source(own.id, own.name, own.title, own.url, own.date)
        return Quote("", "", "", False, False, 0.0, text, start, end, source, own.page_at(start))

    def _features(self) -> Iterator[tuple[str, float]]:
        question, excerpt = self._question, self._excerpt
        _, _, margin, strength, share = self.extract
        yield "span", 1
        yield f"from spans for {question.asks}", 1
        yield "span margin", margin / 5
        yield "span beats none", tanh(margin / 3)
        yield "span strength", strength / 5
        yield "span share", share
        yield "passage rank", log(1 + excerpt.rank)
        yield "passage has little", 10 * max(_LITTLE - excerpt.passage.coverage, 0)
        yield "passage similarity", 3 * excerpt.passage.similarity
        yield "absent names", min(len(self.unchecked), 2)
        said = sum(_is_among(question.words[at], excerpt.stems) for at in question.content)
        yield "absent from the sentence", 1 - said / len(question.content)
        yield "said words", log(1 + said)
        yield "question words", log(len(question.content))
        yield "span's statement", self._said
        yield "span is no fact", self.trail.negated or self.trail.hedged
