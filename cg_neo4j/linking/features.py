"""All that the ranker knows of an option, as numbers. None of them names a resource or a word."""

import math
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cg_neo4j.linking.catalog import Profile
from cg_neo4j.linking.context import Context, Support
from cg_neo4j.linking.lines import Utterance
from cg_neo4j.linking.matching import NameComparison, rarity
from cg_neo4j.linking.mentions import Option
from cg_neo4j.linking.standing import Standing, standings

_MODIFYING = ("amod", "compound", "flat", "nummod")
#: What follows an author who is cited, and who is seldom the best-known bearer of the surname.
_CITATION = re.compile(
    r"(?:,? (?:&|and|et al\.?|[A-Z][\w.-]*)){0,12},? ?\(?(?:19|20)\d\d[a-z]?[),;:]"
)


class Phrasing(NamedTuple):
    """What the reader makes of a phrase and of the words around it."""

    query: float
    uncased: float
    words: float
    one_word: float
    letters: float
    rarest: float
    capitals: float
    namelike: float
    acronym: float
    opening: float
    name: float
    inner: float
    piece_of_name: float
    around_name: float
    named_person: float
    named_organisation: float
    named_place: float
    measure: float
    mentions: float
    noun: float
    adjective: float
    verb: float
    past: float
    plural_noun: float
    concrete: float
    abstract: float
    first_function: float
    last_function: float
    conjoined: float
    heads: float
    modifying: float
    modified: float
    after_the: float
    after_determiner: float
    after_preposition: float
    after_name: float
    before_name: float
    before_noun: float
    owned: float
    cited: float
    names_elsewhere: float
    late: float


FEATURES = (
    *NameComparison._fields,
    *Phrasing._fields,
    *Standing._fields,
    *Support._fields,
    "topic",
)


def described(
    lines: Sequence[Utterance], options: Sequence[Sequence[Option]], profiles: Mapping[str, Profile]
) -> Iterator[tuple[float, ...]]:
    """A row for each option of one document, in order."""
    context = Context(lines, options, profiles)
    counts = Counter(use.entity for line in lines for use in line.names.values())
    for line, own in zip(lines, options, strict=True):
        phrasings = {o.span: _phrasing(line, o, counts) for o in {o.span: o for o in own}.values()}
        for option, standing in zip(own, standings(line, own, profiles), strict=True):
            phrasing = phrasings[option.span]
            # Nobody writes again and again of a "Luther" with no first name but the famous one.
            topic = phrasing.mentions * standing.famous_part * (not standing.outdone)
            yield (*option.match, *phrasing, *standing, *context.support(line, option), topic)


def _phrasing(line: Utterance, option: Option, counts: Counter[Hashable]) -> Phrasing:
    span = option.span
    words, use = line[span], line.names.get(span)
    first, last = words[0], words[-1]
    content = [at for at in range(*span) if not line.words[at].is_function] or [span.first]
    before = line.words[span.first - 1] if line.adjoins(span.first) else None
    after = line.words[span.stop] if line.adjoins(span.stop) else None
    tops = [word for word in words if not first.start <= word.above < last.end]
    top = tops[-1] if tops else last
    touched = {line.covering[at] for at in content if at in line.covering}
    type_ = line.names[max(touched)].type if touched else ""
    outside = (at for at in range(len(line.words)) if not span.first <= at < span.stop)
    return Phrasing(
        query=line.query,
        uncased=line.uncased,
        words=math.log(len(content)),
        one_word=len(words) == 1,
        letters=math.log(min(len(line.key(span)), 8)),
        rarest=max(rarity(word.key) for word in words),
        capitals=sum(line.words[at].capital for at in content) / len(content),
        namelike=sum(map(line.is_namelike, content)) / len(content),
        acronym=len(words) == 1 and first.capital and first.text.isupper(),
        opening=not span.first,
        name=span in line.proper,
        inner=option.inner,
        piece_of_name=any(not span.covers(name) for name in touched),
        around_name=any(span.covers(name) and span != name for name in touched),
        named_person=type_ == "person",
        named_organisation=type_ == "organisation",
        named_place=type_ == "place",
        measure=type_ in ("time", "quantity") or last.sort == "time",
        mentions=math.log(counts[use.entity]) if use else 0,
        noun=top.universal == "NOUN",
        adjective=top.universal == "ADJ",
        verb=top.universal == "VERB",
        past=top.tag in ("VBD", "VBN"),
        plural_noun=top.tag in ("NNS", "NNPS"),
        concrete=top.sort in ("animal", "plant", "substance", "object"),
        abstract=top.sort in ("abstract", "event"),
        first_function=first.is_function,
        last_function=last.is_function,
        conjoined=any(word.universal == "CCONJ" for word in words),
        heads=len(tops) > 1,
        modifying=top.dependency in _MODIFYING,
        modified=bool(before and before.dependency in _MODIFYING and before.above >= first.start),
        after_the=bool(before and before.key == "the"),
        after_determiner=bool(before and before.universal == "DET"),
        after_preposition=bool(before and before.universal == "ADP"),
        after_name=bool(before) and line.is_namelike(span.first - 1),
        before_name=bool(after) and line.is_namelike(span.stop),
        before_noun=bool(after and after.universal == "NOUN"),
        owned=bool((before and before.tag in ("POS", "PRP$")) or (after and after.key == "of")),
        cited=bool(_CITATION.match(line.text, last.end)),
        names_elsewhere=line.query and any(map(line.is_namelike, outside)),
        late=line.query * span.stop / len(line.words),
    )
