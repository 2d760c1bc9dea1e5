"""The terms that a contract defines, as in: Acme Ltd, a firm in Leeds (the "Supplier")."""

import re
from collections.abc import Iterator, Sequence

from cg_neo4j.entities.occurrences import Occurrence, PlacedAnalysis
from cg_neo4j.text.vocabulary import is_common

_TERM = r"""["“‘'](?:[Tt]he )?(?P<term>[A-Z][^"“”‘’']{0,60})["”’']"""
_BRACKET = re.compile(
    rf"\((?:(?:the|this|or|hereinafter|hereafter|called|referred to as),? ){{0,4}}{_TERM}\)"
)
_MEANS = re.compile(rf"{_TERM} (?:means|shall mean) (?:the )?")
_DESCRIPTION = re.compile(r", an? |,? whose ")
_OPENING = re.compile(r"""\bbetween |["”’']\)|;""")


def defined(mentions: Sequence[Occurrence]) -> dict[Occurrence, Occurrence]:
    """Each use of a defined term, with the name that it was defined to stand for."""
    meanings: dict[str, Occurrence] = {}
    for sentence in dict.fromkeys(mention.sentence for mention in mentions):
        for term, name in _definitions(sentence):
            meanings.setdefault(term, name)
    if not meanings:
        return {}
    uses = {m: meanings[term] for m in mentions if (term := _spelled(m)) in meanings}
    return {use: name for use, name in uses.items() if name not in uses}


def is_proper(use: Occurrence, name: Occurrence) -> bool:
    """Whether a defined term is a name in its own right, as "Acme" is and "Supplier" is not."""
    term = _spelled(use)
    is_short = term in name.text and not all(map(is_common, term.split()))
    return use.form == "name" and (is_short or term.isupper())


def _spelled(mention: Occurrence) -> str:
    return re.sub(r"(?i)^(?:the|this) ", "", mention.text)


def _definitions(sentence: PlacedAnalysis) -> Iterator[tuple[str, Occurrence]]:
    text = sentence.text
    if "(" not in text and " mean" not in text:
        return
    matches = [*_BRACKET.finditer(text), *_MEANS.finditer(text)]
    names = [
        (each.span[0] - sentence.offset, each.span[1] - sentence.offset, each)
        for each in dict.fromkeys(sentence.covering if matches else ())
        if each and each.form == "name" and each.type not in ("time", "quantity")
    ]
    for match in matches:
        term = match["term"].rstrip(",.")
        if match.re is _MEANS:
            after = [name for a, b, name in names if a == match.end() and text[b : b + 1] in ".,;"]
            yield from ((term, name) for name in after)
            continue
        opening = max((each.end() for each in _OPENING.finditer(text, 0, match.start())), default=0)
        own = [(a, b, name) for a, b, name in names if opening <= a and b <= match.start()]
        adjacent = [name for _, b, name in own if not text[b : match.start()].strip()]
        echoed = [name for name in adjacent if term in name.text]
        # The party is the name that the rest describes, and not the last of that description.
        parties = [(b, name) for _, b, name in own if name.type != "place"]
        described = [name for b, name in parties if _DESCRIPTION.match(text, b)]
        listed = [
            name for _, name in parties[:1] if opening and adjacent and adjacent[0].type == "place"
        ]
        for name in [*echoed, *described[-1:], *listed, *adjacent][:1]:
            yield term, name
