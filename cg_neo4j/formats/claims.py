"""Examples of a schema from a table of sentence, subject, its type, relation, object and its type.

Rows name entities by their words, and may leave others unmarked, so the examples are partial.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cg_neo4j.errors import InputError
from cg_neo4j.formats.tables import Row
from cg_neo4j.graph.annotations import Annotation, Marked, Span, Tie
from cg_neo4j.graph.schema import folded_name, same_name
from cg_neo4j.text.tokens import sentence_key

MAX_CLAIMS = 200
"""For one sentence."""

_COLUMNS = ("sentence", "subject", "subject type", "relation", "object", "object type")
_SIDES = {"subject": "subj head source from entity1", "object": "obj tail target to entity2"}
_HEADINGS = {"sentence": "sentence", "text": "sentence"}
_HEADINGS |= dict.fromkeys(("relation", "relationship", "predicate", "property"), "relation")
_HEADINGS |= {"relationtype": "relation", "relationshiptype": "relation"}
_HEADINGS |= {
    word + ending: side + " type" * bool(ending)
    for side, others in _SIDES.items()
    for word in (side, *others.split())
    for ending in ("", "type", "label")
}
_NAME_THEM = f"Name the columns in a header: {', '.join(_COLUMNS)}."
_NO_RELATION = ("none", "norelation", "na")
_PLAIN = str.maketrans("‘’“”–—", "''\"\"--")
#: A header comes after no more rows of titles than this.
_TITLES = 20


class Claim(NamedTuple):
    """A row. One with no relation only marks its entities, and another row may give a type."""

    subject: str
    subject_type: str
    relation: str = ""
    object: str = ""
    object_type: str = ""
    line: int | None = None


def layout(table: Sequence[Row]) -> tuple[int, list[int]] | None:
    """The first row that is no title and the places of the six columns, if it is such a table."""
    for at, (line, cells) in enumerate(table[:_TITLES]):
        names = _names(cells)
        missing = [name for name in _COLUMNS if name not in names]
        if not missing:
            return at, [names.index(name) for name in _COLUMNS]
        if len(missing) < 3 and {"subject type", "object type"} & set(names):
            message = f"the header has no {missing[0]} column"
            raise InputError(message, place=f"line {line}", remedy=_NAME_THEM)
        filled = [column for column, cell in enumerate(cells) if cell]
        if len(filled) > 3 and len(missing) < 4:
            return None
        if len(filled) == len(_COLUMNS):
            sentence, subject, _, _, object_, _ = (cells[column] for column in filled)
            if _places(subject, sentence) and _places(object_, sentence):
                return at, filled
    return None


def loads(table: Sequence[Row], columns: Sequence[int]) -> list[Annotation]:
    """One example for each sentence. A row with no sentence belongs to the one above."""
    sentences: dict[str, tuple[str, list[Claim]]] = {}
    own: list[Claim] | None = None
    for line, cells in table:
        said = [" ".join(cells[at].split()) if at < len(cells) else "" for at in columns]
        if not any(said) or tuple(_names(said)) == _COLUMNS:
            continue
        text, *rest = said
        if text:
            own = sentences.setdefault(sentence_key(text), (text, []))[1]
        elif own is None:
            raise InputError("the first row has no sentence", place=f"line {line}")
        own.append(Claim._make([*rest, line]))
    return [annotation(*each) for each in sentences.values()]


def annotation(text: str, claims: Sequence[Claim]) -> Annotation:
    """Wherever the sentence has an entity's words, outside a longer one's, they mention it."""
    if len(claims) > MAX_CLAIMS:
        raise _placed(InputError(f"the sentence has more than {MAX_CLAIMS} rows"), claims[-1])
    entities, numbers = _entities(text, claims)
    found = Annotation(text, entities, partial=True)
    for claim in claims:
        try:
            if not (claim.subject or claim.object):
                remedy = "Give a subject and its type, or delete the row."
                raise InputError("the row marks nothing", remedy=remedy)
            if claim.relation and not (claim.subject and claim.object):
                raise InputError(f"the relation {claim.relation!r} needs a subject and an object")
            if claim.relation:
                holds = folded_name(claim.relation) not in _NO_RELATION
                a, b = numbers[claim.subject], numbers[claim.object]
                found = found.with_relation(Tie(a, claim.relation * holds, b), holds)
        except InputError as error:
            raise _placed(error, claim) from None
    return found


def _entities(text: str, claims: Sequence[Claim]) -> tuple[tuple[Marked, ...], dict[str, int]]:
    sides = [(claim, *side) for claim in claims for side in (claim[:2], claim[3:5]) if side[0]]
    places = {words: _places(words, text) for _, words, _ in sides}
    types: dict[tuple[Span, ...], str] = {}
    for claim, words, type_ in sorted(sides, key=lambda side: not side[2]):
        known = types.setdefault(places[words], type_)
        try:
            if not places[words]:
                remedy = "Copy whole words from the sentence, as one unbroken phrase."
                raise InputError(f"{words[:60]!r} is not in the sentence", remedy=remedy)
            if not known:
                raise InputError(f"{words!r} has no type")
            if type_ and not same_name(known, type_):
                raise InputError(f"{words!r} has two types, {known!r} and {type_!r}")
            Annotation(text, (Marked(known, places[words]),))
        except InputError as error:
            raise _placed(error, claim) from None
    everywhere = {span for own in types for span in own}

    def mentions(own: tuple[Span, ...]) -> Iterator[Span]:
        for a, b in own:
            if not any(c <= a and b <= d and (a, b) != (c, d) for c, d in everywhere):
                yield a, b

    entities = tuple(Marked(type_, tuple(mentions(own)) or own[:1]) for own, type_ in types.items())
    return entities, {words: list(types).index(own) for words, own in places.items()}


def _names(cells: Sequence[str]) -> list[str | None]:
    return [_HEADINGS.get(folded_name(cell).removesuffix("s")) for cell in cells]


def _places(phrase: str, text: str) -> tuple[Span, ...]:
    """Where the words stand, whatever their case. A name with a capital is not the plain word."""
    phrase, text = phrase.translate(_PLAIN), text.translate(_PLAIN)
    bare = re.sub(r"(?i)^(?:the|an?)\s+", "", phrase)
    for words in (phrase, bare):
        pattern = r"(?<!\w)" + r"\s+".join(map(re.escape, words.split())) + r"(?!\w)"
        found = [match.span() for match in re.finditer(pattern, text, re.IGNORECASE)]
        same = [(a, b) for a, b in found if text[a:b] == words or not a]
        if found and words.strip():
            return tuple(same or found)
    return ()


def _placed(error: InputError, claim: Claim) -> InputError:
    return error.at(f"line {claim.line}") if claim.line else error
