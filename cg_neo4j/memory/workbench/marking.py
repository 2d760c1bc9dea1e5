"""Corrections made on a stored document, by its offsets. Each gives the call that takes it back."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from cg_neo4j.browsing.library import MarkedSentence, Opened, PlacedMention
from cg_neo4j.errors import InputError
from cg_neo4j.graph.annotations import Annotation, Marked, Span, Tie
from cg_neo4j.graph.entities import TYPES
from cg_neo4j.memory.api import Memory
from cg_neo4j.memory.teaching import sentences_in
from cg_neo4j.store import annotations, edits, library
from cg_neo4j.text.tokens import sentence_key

Undoing = Callable[[], object]
#: A relation's ends may be so many sentences apart. The whole stretch becomes one example.
MAX_DISTANCE = 8


def give_type(memory: Memory, document: str, span: Span, type: str) -> Undoing:
    """A built-in type corrects a name in this document. Any other is an example of the schema.

    "" says that the words have none of the user's types.
    """
    opened, type = memory.library.open(document, at=span[0]), type.strip()
    if mention := _mention(opened, span):
        span = _name_of(opened, mention)
    sentence = _sentence(opened, span)
    if type in TYPES and mention and opened.terms[mention.term].type in TYPES:
        return _correct(memory, document, sentence, span, type=type)
    start, example = _example(memory, opened, sentence, sentence)
    marked = Marked(type or "other", ((span[0] - start, span[1] - start),), named=bool(type))
    return _teach(memory, example.with_entity(marked)[0])


def relate(memory: Memory, document: str, subject: Span, property: str, object: Span) -> Undoing:
    """Teach that a relation holds between two mentions, even if it was rejected."""
    opened, property = memory.library.open(document, at=subject[0]), property.strip()
    mentions = [found for span in (subject, object) if (found := _mention(opened, span))]
    if len({mention.term for mention in mentions}) < 2:
        remedy = "Give the words a type first, if they have none."
        raise InputError("a relation joins two different entities", remedy=remedy)
    # An example with "she" alone would make a name of it.
    ends = [sorted({(m.start, m.end), _name_of(opened, m)}) for m in mentions]
    first, last = (_sentence(opened, pick(chain(*ends))) for pick in (min, max))
    if opened.sentences.index(last) - opened.sentences.index(first) > MAX_DISTANCE:
        message = f"the two names are more than {MAX_DISTANCE} sentences apart"
        raise InputError(message, remedy="Relate mentions that are nearer to each other.")
    start, example = _example(memory, opened, first, last)
    own = [tuple((a - start, b - start) for a, b in spans) for spans in ends]
    for spans, mention in zip(own, mentions, strict=True):
        if not any({*spans} <= {*entity.mentions} for entity in example.entities):
            type = opened.terms[mention.term].type
            example, _ = example.with_entity(Marked(type or "other", spans, type is not None))
    numbers = {span: at for at, each in enumerate(example.entities) for span in each.mentions}
    a, b = (numbers.get(spans[0]) for spans in own)
    if a is None or b is None:
        raise InputError("the subject and the object overlap")
    undo = _teach(memory, example.with_relation(Tie(a, property, b)))
    triple = mentions[0].term, property, mentions[1].term
    with suppress(InputError):
        memory.relations.undo(*triple)
        return lambda: (memory.relations.reject(*triple), undo())
    return undo


def resolve(memory: Memory, document: str, span: Span, stands_for: str) -> Undoing:
    """Say which entity of its document a mention stands for, by its name, or "" for none."""
    sentence = _sentence(memory.library.open(document, at=span[0]), span)
    return _correct(memory, document, sentence, span, stands_for=stands_for)


def reject(memory: Memory, subject: str, property: str, object: str) -> Undoing:
    memory.relations.reject(subject, property, object)
    return lambda: memory.relations.undo(subject, property, object)


def _sentence(opened: Opened, span: Span) -> MarkedSentence:
    for sentence in opened.sentences:
        if sentence.start <= span[0] < span[1] <= sentence.end:
            return sentence
    raise InputError("the words are not within one sentence of this part of the document")


def _mention(opened: Opened, span: Span) -> PlacedMention | None:
    return next((m for m in _sentence(opened, span).mentions if (m.start, m.end) == span), None)


def _name_of(opened: Opened, mention: PlacedMention) -> Span:
    """The mention itself or, for one such as "she", the nearest that names its entity."""
    every = (m for sentence in opened.sentences for m in sentence.mentions)
    if not (names := [m for m in every if m.term == mention.term and not m.indirect]):
        raise InputError("this part of the document does not name what these words stand for")
    nearest = min(names, key=lambda name: abs(name.start - mention.start))
    return nearest.start, nearest.end


def _example(
    memory: Memory, opened: Opened, first: MarkedSentence, last: MarkedSentence
) -> tuple[int, Annotation]:
    """The example that a change to these sentences goes into, and its offset in the document.

    Only the longest example replays, so it takes in all those that it overlaps.
    """
    origin = opened.sentences[0].start
    text = library.stretch(memory.database, opened.document.id, origin, opened.sentences[-1].end)
    starts = [sentence.start for sentence in opened.sentences]
    ends = {sentence.end for sentence in opened.sentences}
    inner = [
        (at, example)
        for example in sorted(memory.schema.examples(), key=lambda each: len(each.text))
        if example.text in text
        for at in starts
        if text.startswith(example.text, at - origin) and at + len(example.text) in ends
        if at < last.end and first.start < at + len(example.text)
    ]
    start = min([first.start, *(at for at, _ in inner)])
    end = max([last.end, *(at + len(example.text) for at, example in inner)])
    whole = Annotation(text[start - origin : end - origin], partial=True)
    if own := memory.schema.example(whole.text):
        if own.text.rstrip(" .!?") != whole.text.rstrip(" .!?"):
            remedy = "Correct that example, or forget it."
            raise InputError("this text was taught with other white space", remedy=remedy)
        return start, replace(own, text=max(own.text, whole.text, key=len))
    for at, example in inner:
        moved = tuple(
            e._replace(mentions=tuple((a + at - start, b + at - start) for a, b in e.mentions))
            for e in example.entities
        )
        whole = whole.joined(replace(example, text=whole.text, entities=moved, partial=True))
    return start, whole


def _teach(memory: Memory, example: Annotation) -> Undoing:
    db, shelf, key = memory.database, annotations.SCHEMA, sentence_key(example.text)
    before = edits.verdicts(db, shelf, key)
    memory.teach(example.canonical())
    edit = edits.Edit(shelf, key, before, edits.verdicts(db, shelf, key))

    def undo() -> None:
        try:
            edits.revert(db, edit)
        except edits.Outdated:
            raise InputError("that was not undone: its text has been taught again since") from None
        memory.restate(sentences_in([example.text]))

    return undo


def _correct(
    memory: Memory,
    document: str,
    sentence: MarkedSentence,
    span: Span,
    stands_for: str | None = None,
    type: str | None = None,
) -> Undoing:
    at, corrections = span[0] - sentence.start, memory.corrections
    words, earlier = sentence.text[at : span[1] - sentence.start], corrections.all()

    def add(stands_for: str | None, type: str | None) -> str:
        return corrections.add(
            words,
            stands_for=stands_for,
            type=type,
            sentence=sentence.text,
            document=document,
            at=at,
        ).id

    id = add(stands_for, type)

    def undo() -> None:
        corrections.undo(id)
        for old in earlier:
            if old.id == id:
                add(old.stands_for, old.type)

    return undo
