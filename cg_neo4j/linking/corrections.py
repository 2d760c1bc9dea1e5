"""Users' corrections and bans, which have the last word over any linker."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from cg_neo4j.errors import UsageError
from cg_neo4j.linking.lines import closed
from cg_neo4j.linking.mentions import Prospect, Spot
from cg_neo4j.linking.names import MAX_NAME_CHARACTERS, key_of
from cg_neo4j.reader.words import spans
from cg_neo4j.text.inflection import singulars
from cg_neo4j.text.tokens import digest, tokenize

_APOSTROPHES = "'’"
_TRIMMED = re.compile(r"\A(?:an?|the)\s+(?=\w)|(?<=\w)(?:['’]s?|\.)\Z", re.IGNORECASE)


def bare(phrase: str) -> str:
    """A phrase without an article before it, or a possessive or a stop after it."""
    return _TRIMMED.sub("", phrase)


@dataclass(frozen=True, slots=True)
class LinkCorrection:
    """A phrase means `iri`; or, if `banned`, never does, or with no `iri` is never linked.

    It holds whatever the phrase's accents and plural ending. A phrase with a capital holds only
    where the text has one too, so that "Apple" leaves "an apple" alone, or has none at all.
    """

    phrase: str
    iri: str | None
    banned: bool = False

    def __post_init__(self) -> None:
        if not self.key or len(self.phrase) > MAX_NAME_CHARACTERS or not self.phrase.isprintable():
            remedy = f"Give the words of a name, in at most {MAX_NAME_CHARACTERS} characters."
            raise UsageError(f"{self.phrase[:60]!r} is not a phrase", remedy=remedy)

    @property
    def key(self) -> str:
        return key_of(self.phrase)

    @property
    def core(self) -> str:
        """What "The Guardian" and "Guardian" share. Verdicts on the two can contradict."""
        return key_of(bare(self.phrase))

    @property
    def is_proper(self) -> bool:
        return self.phrase != self.phrase.lower()

    @property
    def id(self) -> str:
        """A phrase has one correction, and any number of bans."""
        return digest(self.key, str(self.is_proper), f"not {self.iri}" if self.banned else "")

    def is_in(self, text: str) -> bool:
        """Whether a text has the phrase, in any letter case."""
        # No plural ending changes more than the last five letters ("person", "people").
        if self.key[: max(len(self.key) - 5, 1)] not in key_of(text):
            return False
        return any(LinkCorrections([replace(self, phrase=self.phrase.lower())]).found(text))


class LinkCorrections:
    def __init__(self, corrections: Iterable[LinkCorrection]):
        self._by_key: dict[str, list[LinkCorrection]] = {}
        # Of "Apple" and "apple", the narrower comes first and wins.
        for correction in sorted(corrections, key=lambda c: not c.is_proper):
            self._by_key.setdefault(correction.key, []).append(correction)
        self._longest = max(map(len, self._by_key), default=0)

    def applied(self, text: str, mentions: Sequence[Spot]) -> tuple[Spot, ...]:
        """A text's mentions as the corrections have them.

        A correction does not break into a longer name that is linked: one for "Paris" leaves
        "Paris Hilton" alone. Where a resource is banned, the next candidate takes its share.
        """
        if not self._by_key:
            return tuple(mentions)
        found = sorted(self.found(text), key=lambda hit: (hit[0] - hit[1], hit[0]))
        result = [_without_parts(mention, found) for mention in mentions]
        for start, end, correction in found:
            if correction.banned:
                result = [
                    kept
                    for m in result
                    if (kept := _without(m, correction.iri) if _is_at(text, m, start, end) else m)
                ]
        for start, end, correction in found:
            if correction.iri is None or correction.banned:
                continue
            new = Spot(start, end, (Prospect(correction.iri, 1.0, origin="correction"),))
            if any(_overrules(ban, correction) and _is_at(text, new, a, b) for a, b, ban in found):
                continue
            if not any(_stands(text, mention, new) for mention in result if mention.overlaps(new)):
                result = [*(mention for mention in result if not mention.overlaps(new)), new]
        return tuple(sorted(result, key=lambda mention: mention.start))

    def found(self, text: str) -> Iterator[tuple[int, int, LinkCorrection]]:
        """The offsets of each phrase that a correction is about."""
        uncased = text == text.lower()
        words = [(a, b, key) for a, b in spans(tokenize(text)) if (key := key_of(text[a:b]))]
        for first, (start, _, _) in enumerate(words):
            key = ""
            for at in range(first, len(words)):
                last, end, part = words[at]
                key += part
                if text[start] in _APOSTROPHES or len(key) > self._longest + 4:
                    break
                for form in (key,) if text[last] in _APOSTROPHES else (key, *singulars(key)):
                    for correction in self._by_key.get(form, ()):
                        phrase = text[start:end]
                        if not correction.is_proper or uncased or phrase != phrase.lower():
                            yield *closed(text, start, end), correction


def dumps(mentions: Sequence[Spot]) -> str | None:
    """Mentions as a sentence stores them, so that corrections can be applied again later."""
    rows = [
        [m.start, m.end, [[c.iri, c.confidence, c.origin] for c in m.candidates]] for m in mentions
    ]
    return json.dumps(rows, ensure_ascii=False, separators=(",", ":")) if rows else None


def loads(stored: str | None) -> list[Spot]:
    return [
        Spot(start, end, tuple(Prospect(iri, sure, origin=o) for iri, sure, o in candidates))
        for start, end, candidates in json.loads(stored or "[]")
    ]


def _is_at(text: str, mention: Spot, start: int, end: int) -> bool:
    """Whether a mention is that stretch, but for an article, a possessive or a closing mark."""
    if mention.start == start and abs(mention.end - end) <= 1:
        return True
    overlaps = mention.start < end and start < mention.end
    return overlaps and bare(text[mention.start : mention.end]) == bare(text[start:end])


def _overrules(ban: LinkCorrection, correction: LinkCorrection) -> bool:
    """Whether a ban is the narrower, as one on "Apples" is beside a correction of "apple"."""
    narrower = (ban.is_proper, len(ban.core)) > (correction.is_proper, len(correction.core))
    return ban.banned and ban.iri in (None, correction.iri) and narrower


def _stands(text: str, mention: Spot, correction: Spot) -> bool:
    if mention.candidates[0].origin == "correction":
        return True
    covers = mention.start <= correction.start and correction.end <= mention.end
    same = _is_at(text, mention, correction.start, correction.end)
    return covers and bool(mention.link) and not same


def _without_parts(mention: Spot, found: Sequence[tuple[int, int, LinkCorrection]]) -> Spot:
    """A name within another is not linked against the user's word on it."""
    parts = (
        part
        for part in mention.parts
        if all(
            each.banned != (each.iri in (None, part.candidates[0].iri))
            for start, end, each in found
            if (start, end) == (part.start, part.end)
        )
    )
    return replace(mention, parts=tuple(parts)) if mention.parts else mention


def _without(mention: Spot, iri: str | None) -> Spot | None:
    rest = [c for c in mention.candidates if iri is not None and c.iri != iri]
    if not rest:
        return None
    # The others and "none" share its chance, but what is left of a sure link is mostly rounding.
    scale = 1 / max(1 - sum(c.confidence for c in mention.candidates if c.iri == iri), 0.01)
    shares = (c._replace(confidence=min(round(c.confidence * scale, 3), 1.0)) for c in rest)
    return replace(mention, candidates=tuple(shares))
