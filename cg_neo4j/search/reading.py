"""Reading for an answer: a quick model skims, and a thorough one reads what that one picked."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import accumulate
from typing import Any, NamedTuple

from cg_neo4j.progress import Progress
from cg_neo4j.search.comprehension import QUICK, THOROUGH, Extract, ReadingModel
from cg_neo4j.search.excerpts import Excerpt, fitted
from cg_neo4j.search.ranker import plain

SKIMMED_WORDS = 190
"""In one reading. A model's cost grows with the words, and it is most of a question's."""
_SKIMS, _REREAD_WORDS = 2, 80
#: The thorough model's part in what the two make of an answer.
_SAY = 2 / 3
#: A sentence's closing stop, unless it also closes a word such as "U.S."
_STOP = re.compile(r"(?<=\w)(?<!\.\w)[.!?]$")


class Found(NamedTuple):
    """An answer, by its offsets in an excerpt's sentence."""

    excerpt: Excerpt
    extract: Extract

    @property
    def words(self) -> str:
        return self.excerpt.sentence.text[self.extract.start : self.extract.end]


Reading = Callable[[], list[Found]]


class Readers:
    def __init__(self, progress: Progress):
        self._quick, self._thorough = (ReadingModel(one, progress) for one in (QUICK, THOROUGH))

    def preload(self) -> None:
        self._quick.preload()
        self._thorough.preload()

    @contextmanager
    def ahead(self, question: str, excerpts: Sequence[Excerpt]) -> Iterator[Reading]:
        """Read on other cores while the block runs, and break off at its end.

        Models that are not open yet wait for the call, so nothing is fetched in vain.
        """
        if not (self._quick.is_loaded and self._thorough.is_loaded):
            yield partial(self._answers, question, excerpts)
            return
        from onnxruntime import RunOptions

        run = RunOptions()
        with ThreadPoolExecutor(1) as pool:
            try:
                yield pool.submit(self._answers, question, excerpts, run).result
            finally:
                run.terminate = True

    def _answers(self, question: str, excerpts: Sequence[Excerpt], run: Any = None) -> list[Found]:
        """What both models find, the likeliest first. The `excerpts` come in that order too."""
        skims, waiting = list[list[Found]](), excerpts
        # It skims on while no answer is likelier than none.
        while waiting and len(skims) < _SKIMS:
            read, waiting = fitted(waiting, SKIMMED_WORDS)
            skims.append(_found(self._quick, question, read, run))
            if skims[-1] and skims[-1][0].extract.margin > 0:
                break
        skims = sorted(filter(None, skims), key=lambda skim: -skim[0].extract.strength)
        if not skims:
            return []
        read, _ = fitted(_doubted([one for skim in skims for one in skim], excerpts), _REREAD_WORDS)
        return _pooled(_found(self._thorough, question, read, run) or skims[0], skims[0])


def _found(model: ReadingModel, question: str, read: Sequence[Excerpt], run: Any) -> list[Found]:
    """Each answer is cut off before the stop that ends its sentence."""
    texts = [one.sentence.text for one in read]
    starts, found = list(accumulate((len(text) + 1 for text in texts), initial=0)), []
    for one in model.extracts(question.strip(), " ".join(texts), run):
        at = bisect(starts, one.start) - 1
        start, end = one.start - starts[at], one.end - starts[at]
        words = _STOP.sub("", texts[at][start:])[: end - start]
        found.append(Found(read[at], one._replace(start=start, end=start + len(words))))
    return found


def _doubted(skimmed: Sequence[Found], excerpts: Sequence[Excerpt]) -> list[Excerpt]:
    """The best answer's sentence and a rival's, the one before the best, and the likeliest."""
    best, *rivals = {one.excerpt.sentence.id: one.excerpt for one in skimmed}.values()
    earlier = (e for e in excerpts if e.rank == best.rank and e.sentence.end <= best.sentence.start)
    before = sorted(earlier, key=lambda one: one.sentence.start)[-1:]
    wanted = (best, *rivals[:1], *before, excerpts[0])
    return list({one.sentence.id: one for one in wanted}.values())


def _pooled(thorough: Sequence[Found], quick: Sequence[Found]) -> list[Found]:
    """Each answer once, with the mean of the models' scores."""
    shares, firsts = defaultdict[str, float](float), dict[str, Found]()
    margin = strength = 0.0
    for say, own in ((_SAY, thorough), (1 - _SAY, quick)):
        margin += say * own[0].extract.margin
        strength += say * own[0].extract.strength
        for one in own:
            firsts.setdefault(plain(one.words), one)
            shares[plain(one.words)] += say * one.extract.share
    return [
        Found(excerpt, extract._replace(margin=margin, strength=strength, share=shares[key]))
        for key, (excerpt, extract) in sorted(firsts.items(), key=lambda each: -shares[each[0]])
    ]
