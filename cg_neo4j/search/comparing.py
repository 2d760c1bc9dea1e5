"""Dates and amounts: what a question compares them by, and which of them meet that."""

import operator
import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from cg_neo4j.entities import quantities, times
from cg_neo4j.graph.units import standard
from cg_neo4j.reader import Analysis

T = TypeVar("T")

_TABLE = tomllib.loads(Path(__file__).with_name("degrees.toml").read_text(encoding="utf-8"))
_DEGREES = {
    tuple(phrase.split()): (scale, test)
    for scale, tests in _TABLE.items()
    for test, phrases in tests.items()
    for phrase in phrases
}
_TESTS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_DATE = re.compile(r"(-?\d{3,4})(?:-(\d\d))?(?:-(\d\d))?(?![\dX])")
#: "two hundred thousand square kilometres"
_LONGEST_BOUND = 5


class Measure(NamedTuple):
    """On the scale "time", a year and perhaps its month and day. On "amount", one number."""

    scale: str
    size: tuple[float, ...]
    unit: str = ""


def measure(type_: str | None, value: str | None) -> Measure | None:
    """From the value of an entity or a literal, if that can be compared."""
    if value and type_ == "time" and (date := _DATE.match(value)):
        return Measure("time", tuple(int(part) for part in date.groups() if part))
    number, _, unit = (value or "").partition(" ")
    if type_ == "quantity" and re.fullmatch(r"-?[\d.]+(?:e[-+]?\d+)?", number):
        size, unit = standard(float(number), unit)
        return Measure("amount", (size,), unit)
    return None


class Comparison(NamedTuple):
    """`test` is "least" or "most", or else how a measure must stand to the `bound`."""

    words: frozenset[int]
    scale: str
    test: str
    bound: Measure | None = None

    def meeting(self, measured: Sequence[tuple[T, Measure]]) -> list[T]:
        """Those whose measures meet it. Amounts in different units have no least or most."""
        own = [(one, its) for one, its in measured if its.scale == self.scale]
        if bound := self.bound:
            return [
                one
                for one, its in own
                if its.unit == bound.unit or not (its.unit and bound.unit)
                if _TESTS[self.test](its.size[: len(bound.size)], bound.size[: len(its.size)])
            ]
        if len({its.unit for _, its in own} - {""}) > 1:
            return []
        end = (min if self.test == "least" else max)((its.size for _, its in own), default=None)
        return [one for one, its in own if its.size == end]


def comparison(analysis: Analysis) -> Comparison | None:
    """The question's comparison: one with a bound, or else its longest phrase of degree."""
    found = _comparisons(analysis)
    return max(found, key=lambda one: (bool(one.bound), len(one.words)), default=None)


def _comparisons(analysis: Analysis) -> Iterator[Comparison]:
    words = analysis.words
    said = tuple(word.text.lower() for word in words)
    for phrase, (scale, test) in _DEGREES.items():
        for at in range(len(said)):
            after = at + len(phrase)
            if said[at:after] != phrase or words[at].universal in ("VERB", "PROPN"):
                continue
            if test not in _TESTS:
                yield Comparison(frozenset(range(at, after)), scale, test)
                continue
            for end in range(after + 1, min(after + _LONGEST_BOUND, len(words)) + 1):
                bound = _bound(scale, analysis.text[words[after].start : words[end - 1].end])
                # The noun of a count says what is counted, and is left to name that.
                is_counted = bound and not bound.unit and words[end - 1].universal != "NUM"
                if bound and not is_counted:
                    yield Comparison(frozenset(range(at, end)), scale, test, bound)


def _bound(scale: str, phrase: str) -> Measure | None:
    if scale == "amount":
        return measure("quantity", quantities.value(phrase))
    time = times.absolute(phrase)
    return measure("time", time and time.value)
