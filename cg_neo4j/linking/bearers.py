"""A document's named entities, and the entries that their names may mean."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence

from cg_neo4j.linking.catalog import Entry, Search
from cg_neo4j.linking.lines import Utterance, WordRange
from cg_neo4j.linking.matching import compare, is_accident
from cg_neo4j.linking.mentions import Option
from cg_neo4j.linking.names import (
    PARTICLES,
    folded,
    key_of,
)
from cg_neo4j.linking.shortlist import fitting_name, shortlist
from cg_neo4j.linking.spotting import Probe, forms_of

Found = Mapping[Probe, Sequence[Entry]]

#: A longer name is a sentence that the reader took for one.
_LONGEST_NAME = 12
#: An entity with more spellings is looked up by the longest.
_MOST_SPELLINGS = 6


class Bearer:
    """A named entity of a document. Its `spellings` are the fullest first."""

    def __init__(self, places: Sequence[tuple[Utterance, WordRange]]):
        spellings = Counter(line.phrase(span) for line, span in places)
        self.spellings = sorted(spellings, key=lambda each: -len(key_of(each)))[:_MOST_SPELLINGS]
        self._commonest = max(self.spellings, key=spellings.__getitem__)
        self.forms = [(each, form) for each in self.spellings for form in _parts(each)]
        # "Portland, Maine" is two names, and the base's name for the first.
        for line, span in places:
            if (after := line.covering.get(span.stop)) and not line.adjoins(span.stop):
                key = line.key(WordRange(span.first, after.stop))
                self.forms.append((line.phrase(span), Probe(key)))

    def searches(self, found: Found) -> dict[Search, str]:
        """For its fullest spelling and, if the base lacks that, for its commonest."""
        fullest = self.spellings[0]
        wanted = [fullest] if found[Probe(key_of(fullest))] else [self._commonest, fullest]
        return {search: each for each in wanted if (search := _search(each, found))}

    def among(self, named: Mapping[str, Sequence[Entry]]) -> Iterator[tuple[str, Entry]]:
        """The entries of the document's other names that hold this one, as "Church" may be."""
        words = _stems(self.spellings[0])
        for entry in named.get(min(words), ()) if words else ():
            if words <= _stems(entry.name):
                yield self.spellings[0], entry

    def options(self, found: Found, alike: Iterable[tuple[str, Entry]]) -> list[Option]:
        """For any of its mentions, whose span is still to be filled in."""
        fullest, options = self.spellings[0], []
        named = [(each, form, entry) for each, form in self.forms for entry in found[form]]
        for spelling, form, entry in [*named, *((each, Probe(""), entry) for each, entry in alike)]:
            match = compare(spelling, fitting_name(entry), form.way)
            # The document says what its acronym stands for, so other initials do not count.
            is_short = spelling != fullest and spelling.isupper() and " " not in spelling
            if entry.kind != "thing" or not match.shared_words or (is_short and match.initials):
                continue
            if is_accident(spelling, entry.name) and not entry.is_own:
                continue
            # A user's own name within a longer one is linked by itself.
            if not (entry.is_own and match.added and not match.omitted_words):
                is_whole = is_short or (form.way and (form.way != "synonym" or spelling == fullest))
                whole = match if is_whole else compare(fullest, fitting_name(entry))
                options.append(Option(WordRange(0, 0), entry, match, whole))
        return shortlist(options)


def bearers_of(document: Sequence[Utterance]) -> dict[Hashable, Bearer]:
    places = defaultdict(list)
    for line in document:
        for span, use in () if line.query else line.proper.items():
            places[use.entity].append((line, span))
    return {entity: Bearer(own) for entity, own in places.items()}


def by_word(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    found = defaultdict(list)
    for entry in entries:
        for word in _stems(entry.name):
            found[word].append(entry)
    return found


def _content(name: str) -> list[str]:
    return [word for word in folded(name) if word not in PARTICLES and len(word) > 1]


def _stems(name: str) -> set[str]:
    return {word.removesuffix("s") for word in _content(name)}


def _search(name: str, found: Found) -> Search | None:
    """None where the base has a name of three words or more, which is hardly cut short."""
    words = _content(name)
    if not 0 < len(words) <= _LONGEST_NAME or (words[2:] and found[Probe(key_of(name))]):
        return None
    acronyms = {key_of(word) for word in name.split() if word.isupper()}
    spelled = [word for word in words if word not in acronyms] if words[1:] else words
    return Search(tuple(spelled or words))


def _parts(name: str) -> Iterator[Probe]:
    """A name's forms, and the name without a title, a legal form or its middle names."""
    yield from forms_of(name)
    words = folded(name)
    if len(words) <= _LONGEST_NAME:
        yield from (Probe("".join(words[at:])) for at in range(1, len(words)))
        yield from (
            Probe("".join(part)) for part in (words[:-1], words[:1] + words[-1:]) if words[1:]
        )
