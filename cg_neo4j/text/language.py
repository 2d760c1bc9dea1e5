"""Which sentences of a text are not English. Short or doubtful text counts as English."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from cg_neo4j.text.vocabulary import is_listed

Span = tuple[int, int]

MIN_WORDS = 5
MIN_LETTERS = 10
"""For scripts other than the Latin one, where words may not be spaced."""

_ENGLISH_SHARE = 0.7
"""A sentence with this share of known words is English, and the classifier is not even loaded."""
_DOUBT = 0.01
"""A passage that is English with at least this probability is read."""
_SAMPLE = 2_000

_WORD = re.compile(r"(?<![\w'’./@#=\\<-])[^\W\d_]+(?![\w/@=(\\]|[.:]\S)")
_DENIAL = re.compile(r"\b[A-Za-z]{2,6}n['’]t\b")
_OTHER_SCRIPT = re.compile(r"[^\W\d_a-zA-Z]")
_BLANK_LINE = re.compile(r"\n\s*\n")


class Foreign(NamedTuple):
    """A passage in another language, with the line on which it starts and its ISO 639 code."""

    line: int
    language: str
    opening: str
    start: int

    def __str__(self) -> str:
        return f"{self.opening!r} is not English (it looks like {self.language!r})"


def english(text: str, sentences: Sequence[Span]) -> tuple[list[Span], list[Foreign]]:
    """The sentences to read, and the passages that are passed over.

    Each paragraph is judged by itself, without those of its sentences that are plainly English.
    Neighbouring paragraphs in one language are one passage.
    """
    passed: set[Span] = set()
    passages: list[Foreign] = []
    line, counted_to, following = 1, 0, -1
    for run in _doubtful_runs(text, sentences):
        start, end = sentences[run[0]][0], sentences[run[-1]][1]
        if language := _language(text[start : min(end, start + _SAMPLE)]):
            passed.update(sentences[at] for at in run)
            line, counted_to = line + text.count("\n", counted_to, start), start
            if run[0] != following or language != passages[-1].language:
                opening = " ".join(text[start : min(end, start + 40)].split())
                passages.append(Foreign(line, language, opening, start))
            following = run[-1] + 1
    return [span for span in sentences if span not in passed], passages


def _doubtful_runs(text: str, sentences: Sequence[Span]) -> Iterator[list[int]]:
    run: list[int] = []
    for at, (start, end) in enumerate(sentences):
        is_english = _is_english(text[start:end])
        if run and (is_english or _BLANK_LINE.search(text, sentences[at - 1][1], start)):
            yield run
            run = []
        if not is_english:
            run.append(at)
    if run:
        yield run


def _words(text: str) -> list[str]:
    """The "didn" of "didn't" is in no dictionary, so the whole counts as "not"."""
    return _WORD.findall(_DENIAL.sub("not", text.lower() if text.isupper() else text))


def _is_english(sentence: str) -> bool:
    """Names belong to no language, so only the words without a capital count."""
    words = _words(sentence)
    plain = [word for word in words if not word[0].isupper()]
    if sum(map(len, plain)) < 4:  # German has "war" and "hat" too.
        return all(is_listed(word.lower()) for word in words) and sentence.isascii()
    return sum(map(is_listed, plain)) >= _ENGLISH_SHARE * len(plain)


def _language(passage: str) -> str | None:
    words = _words(passage)
    other = len(_OTHER_SCRIPT.findall(passage))
    is_other_script = other >= MIN_LETTERS and other > len(re.findall("[a-zA-Z]", passage))
    unknown = {word for word in words if not word[0].isupper() and not is_listed(word)}
    if not is_other_script and (len(words) < MIN_WORDS or len(unknown) < 2):
        return None
    ranks = _classifier().rank(passage)
    language, probability = ranks[0]
    is_sure = dict(ranks)["en"] < _DOUBT * probability
    return str(language) if language != "en" and (is_sure or is_other_script) else None


@cache
def _classifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
