"""Where a sentence's times and quantities begin and end, and which of the two each is."""

import re
from collections.abc import Sequence

from cg_neo4j.entities import quantities, times
from cg_neo4j.entities.classes import CURRENCIES, SCALES, TIMES
from cg_neo4j.reader import Analysis, Mention, Word

_PERIODS = ("day", "week", "month", "year")


def wanted(analysis: Analysis, said: list[str], measures: list[Mention]) -> list[Mention]:
    """The reader's `measures` put right, and those that it lacks, the most wanted first."""
    # A currency's sign belongs to the number after it.
    starts = {each.start for each in measures}
    measures = [m for m in measures if not (said[m.end - 1] in CURRENCIES and m.end in starts)]
    found = _relative_times(analysis.words, said, measures)
    found += [_typed(analysis, _with_unit(said, each)) for each in _with_ranges(said, measures)]
    found += measures
    days = [at for at, word in enumerate(analysis.words) if is_day(word)]
    return found + [Mention(at, at + 1, "name", "time") for at in days]


def is_day(word: Word) -> bool:
    return word.text.endswith("day") and word.text.istitle() and times.is_weekday(word.text)


def _with_ranges(said: list[str], measures: list[Mention]) -> list[Mention]:
    """ "1945–46" is one time."""
    return [
        each._replace(end=each.end + 2)
        if each.type == "time"
        and re.fullmatch(r"\d{4}[-–/]\d\d", "".join(said[each.start : each.end + 2]))
        else each
        for each in measures
    ]


def _with_unit(said: list[str], quantity: Mention) -> Mention:
    start, end = quantity.start, quantity.end
    if quantity.type != "quantity":
        return quantity
    if start and said[start - 1] in CURRENCIES:
        start -= 1
    while end < len(said) and said[end] in SCALES:
        end += 1
    for first, last in ((end, end + 2), (end - 1, end + 1), (end, end + 1)):
        if last <= len(said) and quantities.unit(said[first:last]):
            return quantity._replace(start=start, end=last)
    return quantity._replace(start=start, end=end)


def _typed(analysis: Analysis, measure: Mention) -> Mention:
    """A whole number of days or years is a time, and so is "12:36"."""
    time = times.absolute(analysis.text[slice(*analysis.span(measure))])
    is_time = time and re.fullmatch(r"PT?\d+[A-Z]|T.*|\d+-\d+-\d+", time.value)
    return measure._replace(type="time") if is_time else measure


def _relative_times(words: Sequence[Word], said: list[str], names: list[Mention]) -> list[Mention]:
    """The times that count from the day of writing."""
    dates = {name.start: name.end for name in names if name.type == "time"}
    spans = []
    for at, word in enumerate(said):
        following = said[at + 1] if at + 1 < len(said) else ""
        if word in TIMES.days:
            spans.append((at, at + 1))
        elif word in TIMES.pointing and (not at or words[at - 1].tag not in ("DT", "PRP$", "POS")):
            if following in _PERIODS or following in TIMES.parts:
                spans.append((at, at + 2))
            elif at + 1 in dates and words[at + 1].universal == "PROPN":
                spans.append((at, dates[at + 1]))
        elif word == "ago" and at > 1 and said[at - 1].removesuffix("s") in _PERIODS:
            start = at - 1
            while start and (words[start - 1].universal == "NUM" or said[start - 1] in ("a", "-")):
                start -= 1
            spans += [(start, at + 1)] * (start < at - 1)
    return [Mention(start, end, "name", "time") for start, end in spans]
