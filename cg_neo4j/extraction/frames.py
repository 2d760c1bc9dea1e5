"""What reaches across sentences: a quotation, and a line that introduces a list."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cg_neo4j.extraction.meanings import NOUNS, STANCE, VERBS
from cg_neo4j.graph.readings import Modality, Reading, Role, Statement
from cg_neo4j.reader import Analysis

Span = tuple[int, int]
Placed = tuple[int, Reading]

_MARK = re.compile(
    r"""(?=[“`"‘'”’\n])(?:  # passes over letters quickly
        (?P<opens>“|``|(?<![^\s(\[:])["‘](?=\S)|(?<![^\s(\[:])'(?=[A-Z]))
      | (?P<closes>”|''|(?<=\S)"|(?<=[,.!?])['’](?!\w))
      | (?P<single>(?<=\w)['’](?!\w))
      | (?P<breaks>\n\s*\n))""",
    re.VERBOSE,
)
_ITEM = re.compile(r"\n\s*(?:[-*+•◦▪‣●·–]|\(?\w{1,4}[.)])\s+$")
#: A word or two in quotation marks is a term, and nobody's speech.
_TERM = re.compile(r"\W+\w+(?:[ -]\w+)?\s?[\"”’']+")
_LABEL_WORDS = 5


class _Frame(NamedTuple):
    modality: Modality
    source: Role | None = None
    condition: str | None = None


def quotations(text: str) -> list[Span]:
    """The stretches in quotation marks. One that is left open ends with its paragraph.

    A closing mark with no opening one ends a quotation that began before the text.
    """
    found: list[Span] = []
    opened: list[re.Match[str]] = []
    for mark in _MARK.finditer(text):
        if mark.lastgroup == "opens":
            opened.append(mark)
        elif opened and (mark.lastgroup != "single" or opened[-1][0] in "‘'"):
            first = opened[0]
            del opened[0 if mark.lastgroup == "breaks" else -1 :]
            found += [(first.start(), mark.end())] * (not opened)
        elif mark.lastgroup == "closes" and not found and not text[mark.start() - 1].isdigit():
            found += [(0, mark.end())] * ("\n" not in text[: mark.start()])
    found += [(mark.start(), len(text)) for mark in opened[:1]]
    return [(start, end) for start, end in found if not _TERM.fullmatch(text, start, end)]


def framed(text: str, sentences: Sequence[Placed], analyses: Sequence[Analysis]) -> list[Placed]:
    """The readings, with those statements hedged that an earlier or a later sentence governs."""
    frames: dict[int, _Frame] = {}
    for number, (_, reading) in enumerate(sentences):
        if frame := _introduced(reading, analyses[number]):
            is_list = frame.modality != "reported"
            for item in _items(text, sentences, number, is_list):
                moved = _moved(frame.source, sentences[number][0] - sentences[item][0])
                frames[item] = frame._replace(source=moved)
    spans = quotations(text)
    starts, offsets = [start for start, _ in spans], [offset for offset, _ in sentences]
    speakers: dict[Span, tuple[int, Role] | None] = {}

    def hedged(statement: Statement, number: int) -> Statement:
        offset, frame = offsets[number], frames.get(number)
        at = bisect_right(starts, offset + statement.at) - 1
        if at >= 0 and offset + statement.at < spans[at][1]:
            if spans[at] not in speakers:
                speakers[spans[at]] = _speaker(text, sentences, offsets, spans[at])
            speaker = speakers[spans[at]]
            frame = _Frame("reported", speaker and _moved(speaker[1], speaker[0] - offset))
        if not frame:
            return statement
        return replace(
            statement,
            hedged=True,
            modality=statement.modality or frame.modality,
            source=statement.source or frame.source,
            condition=statement.condition or frame.condition,
        )

    return [
        (offset, replace(own, statements=tuple(hedged(s, number) for s in own.statements)))
        for number, (offset, own) in enumerate(sentences)
    ]


def _introduced(reading: Reading, analysis: Analysis) -> _Frame | None:
    """What a heading, a label or a line that ends in a colon does to the sentences after it."""
    text, words = reading.text, analysis.words
    said = [word.text for word in words]
    if not text.endswith(":"):
        is_heading = len(words) <= _LABEL_WORDS and text[-1:].isalnum() and not reading.statements
        label = words if is_heading else words[: said.index(":")] if ":" in said[:4] else ()
        is_doubted = any(word.text.lower().rstrip("s") in NOUNS.disowned for word in label)
        return _Frame("doubted") if is_doubted else None
    lemmas = {form for word in words for form in (word.lemma.lower(), word.text.lower())}
    if not lemmas.isdisjoint(STANCE.conditions - {"should"}):
        return _Frame("conditional", condition=text.rstrip(": "))
    # What the parties to a contract agree is so.
    if "agree" in lemmas and lemmas.isdisjoint(STANCE.negating | STANCE.required):
        return None
    if speaker := next(_speakers(reading), None):
        return _Frame("reported" if lemmas.isdisjoint(STANCE.negating) else "doubted", speaker)
    if not lemmas.isdisjoint(NOUNS.doubts | STANCE.negating | STANCE.possible):
        return _Frame("doubted")
    if not lemmas.isdisjoint(STANCE.sources | {"according"}):
        return _Frame("reported")
    return None if lemmas.isdisjoint(STANCE.required) else _Frame("required")


def _items(text: str, sentences: Sequence[Placed], intro: int, is_list: bool) -> Iterator[int]:
    """The sentences of a list: its marked items, or else what follows up to a blank line.

    The items of a web page come as paragraphs with no marks, so a list runs on through those that
    are one sentence each.
    """

    def gap(number: int) -> str:
        offset, before = sentences[number - 1]
        return text[offset + len(before.text) : sentences[number][0]]

    is_marked = intro + 1 < len(sentences) and bool(_ITEM.search(gap(intro + 1)))
    is_label = ":" in sentences[intro][1].text[:-1]
    for number in range(intro + 1, len(sentences)):
        before, own = gap(number), sentences[number][1].text
        is_first = number == intro + 1 and not is_label
        if "\n" in before and not is_first and not (is_marked and _ITEM.search(before)):
            is_alone = number + 1 == len(sentences) or "\n" in gap(number + 1)
            is_item = is_list and is_alone and own[-1] in ".;,"
            if is_marked or is_label or (before.count("\n") > 1 and not is_item):
                return
        if re.match(r"\w+(?: \w+)?:", own) and not is_marked:
            return
        yield number


def _speakers(reading: Reading) -> Iterator[Role]:
    for statement in reading.statements:
        if statement.event in VERBS.reporting and statement.roles[0].name == "agent":
            yield replace(statement.roles[0], name="source")


def _speaker(
    text: str, sentences: Sequence[Placed], offsets: list[int], quotation: Span
) -> tuple[int, Role] | None:
    """Who speaks in a sentence that the quotation touches, or in the one that leads into it."""
    first, last = (bisect_right(offsets, at) - 1 for at in (quotation[0], quotation[1] - 1))
    near = [first, last]
    if first > 0 and "\n" not in text[offsets[first - 1] : quotation[0]]:
        near.append(first - 1)
    for offset, reading in (sentences[number] for number in near):
        for role in _speakers(reading):
            if not quotation[0] <= offset + role.start < quotation[1]:
                return offset, role
    return None


def _moved(role: Role | None, by: int) -> Role | None:
    """A role of another sentence, with its offsets counted from this one."""
    if role is None:
        return None
    term = role.term and replace(
        role.term, start=role.term.start + by, end=role.term.end + by, at=role.term.at + by
    )
    is_owned = term is not None and term.owner is not None
    return replace(role, start=role.start + by, end=role.end + by, term=None if is_owned else term)
