"""The options of many documents' phrases, from a few batched look-ups."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence

from cg_neo4j.linking import resemblance
from cg_neo4j.linking.catalog import Catalog, Entry, Search
from cg_neo4j.linking.lines import Utterance, WordRange
from cg_neo4j.linking.matching import compare, is_accident
from cg_neo4j.linking.mentions import Option
from cg_neo4j.linking.names import (
    DBPEDIA_ONTOLOGY,
    OWN_NODE,
    PARTICLES,
    folded,
    key_of,
    unqualified,
)
from cg_neo4j.linking.spotting import Probe, forms_of, inner_names, is_free, spotted

Found = Mapping[Probe, Sequence[Entry]]

#: So many entries are ranked for a phrase that spells their names, and so many that it does not.
_MOST_SPELLED, _MOST_ALIKE = 8, 5
_MOST_INNER = 4
#: A longer name is a sentence that the reader took for one.
_LONGEST_NAME = 12
#: An entity with more spellings is looked up by the longest.
_MOST_SPELLINGS = 6
_RELATING = ("derived", "filed")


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
            match = compare(spelling, _name(entry), form.way)
            # The document says what its acronym stands for, so other initials do not count.
            is_short = spelling != fullest and spelling.isupper() and " " not in spelling
            if entry.kind != "thing" or not match.shared_words or (is_short and match.initials):
                continue
            if is_accident(spelling, entry.name) and not entry.is_own:
                continue
            # A user's own name within a longer one is linked by itself.
            if not (entry.is_own and match.added and not match.omitted_words):
                whole = match if is_short or form.way else compare(fullest, _name(entry))
                options.append(Option(WordRange(0, 0), entry, match, whole))
        return _shortlist(options)


def options_of(
    catalog: Catalog, documents: Sequence[Sequence[Utterance]]
) -> list[list[list[Option]]]:
    """For each line of each document, the entries that its phrases may name."""
    lines = [line for document in documents for line in document]
    spots = {line: list(dict.fromkeys(spotted(line))) for line in lines}
    bearers = [bearers_of(document) for document in documents]
    everyone = [bearer for some in bearers for bearer in some.values()]
    forms = {form for own in spots.values() for _, form in own}
    inner = {line: {span: _inner_forms(line, span) for span in inner_names(line)} for line in lines}
    forms.update(*(own for spans in inner.values() for own in spans.values()))
    found = _looked_up(catalog, forms | {form for each in everyone for _, form in each.forms})
    options = {line: list(_spelled(line, spots[line], found)) for line in lines}
    plans = {p: list(resemblance.searches(p, options[p])) for p in lines if p.query}
    wanted = {bearer: bearer.searches(found) for bearer in everyone}
    alike = catalog.resembling(
        {search for plan in plans.values() for _, search in plan}.union(*wanted.values())
    )
    for line, plan in plans.items():
        pairs = dict.fromkeys((seed, entry) for seed, search in plan for entry in alike[search])
        for seed, entry in pairs:
            span = resemblance.stretch(line, seed, _name(entry))
            if span and (match := compare(line.phrase(span), _name(entry))).shared_words:
                options[line].append(Option(span, entry, match))
    for document, some in zip(documents, bearers, strict=True):
        named = _by_word(e for b in some.values() for e in found[Probe(key_of(b.spellings[0]))])
        shared = {}
        for one in some.values():
            hits = [(each, e) for search, each in wanted[one].items() for e in alike[search]]
            shared[one] = one.options(found, [*hits, *one.among(named)])
        spelled = {spelling: b for b in some.values() for spelling in b.spellings}
        for line in document:
            for span, use in () if line.query else line.proper.items():
                own = [option._replace(span=span) for option in shared[some[use.entity]]]
                options[line] = own + options[line]
            for span, probes in inner[line].items():
                bearer = spelled.get(line.phrase(span))
                own = shared[bearer] if bearer else _inner(line.phrase(span), probes, found)
                own = sorted(own, key=_promise)[:_MOST_INNER]
                # A user's own name is linked within another as it is anywhere.
                options[line] += [
                    o._replace(span=span, inner=True) for o in own if not o.entry.is_own
                ]
    return [[_shortlist(options[line]) for line in document] for document in documents]


def bearers_of(document: Sequence[Utterance]) -> dict[Hashable, Bearer]:
    places = defaultdict(list)
    for line in document:
        for span, use in () if line.query else line.proper.items():
            places[use.entity].append((line, span))
    return {entity: Bearer(own) for entity, own in places.items()}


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


def _inner_forms(line: Utterance, span: WordRange) -> list[Probe]:
    forms = forms_of(line.phrase(span))
    return [Probe(line.key(span)), *(form for form in forms if form.way == "initials")]


def _inner(phrase: str, forms: Iterable[Probe], found: Found) -> list[Option]:
    return [
        Option(WordRange(0, 0), entry, compare(phrase, _name(entry), form.way))
        for form in forms
        for entry in found[form]
        if entry.kind == "thing" and not is_accident(phrase, entry.name)
    ]


def _by_word(entries: Iterable[Entry]) -> dict[str, list[Entry]]:
    found = defaultdict(list)
    for entry in entries:
        for word in _stems(entry.name):
            found[word].append(entry)
    return found


def _looked_up(catalog: Catalog, forms: set[Probe]) -> Found:
    named = catalog.named({form.key for form in forms if form.way != "initials"})
    short = catalog.abbreviated({form.key for form in forms if form.way == "initials"})
    return {form: (short if form.way == "initials" else named)[form.key] for form in forms}


def _name(entry: Entry) -> str:
    """A disambiguation page only leads to a thing, which must then fit by its own label."""
    return entry.label or entry.name if entry.ambiguous else entry.name


def _spelled(
    line: Utterance, spots: Iterable[tuple[WordRange, Probe]], found: Found
) -> Iterator[Option]:
    for span, form in spots:
        if not (entries := found[form]):
            continue
        words, may_link = line[span], line.query or is_free(line, span)
        is_nominal = line.query or words[-1].capital or not words[-1].is_function
        is_nominal &= line.query or len(words) > 1 or words[0].universal not in ("VERB", "ADJ")
        # DBpedia has both a class and an article for "city", and in prose the class says more.
        is_nominal &= (
            line.query or words[-1].capital or all(e.kind != "class" or e.foreign for e in entries)
        )
        is_common = not (line.query or line.uncased or any(map(line.is_namelike, range(*span))))
        for entry in entries:
            if entry.kind == "thing":
                is_apt = is_nominal and not (is_common and _is_elsewhere(line, entry))
                fits = form.way not in _RELATING and (is_apt or entry.is_own)
            else:
                fits = not form.way or (form.way in _RELATING and entry.kind == "property")
                # DBpedia's ontology has "have" for a garden, in Danish.
                fits &= entry.is_own or not entry.foreign
            # Only a user's own name is linked within another: Jack London is not London.
            if fits and (may_link or entry.is_own):
                yield Option(span, entry, compare(line.phrase(span), _name(entry), form.way))


def _is_elsewhere(line: Utterance, entry: Entry) -> bool:
    """Nearly every common noun is also a song, which it means only beside the word "song"."""
    qualifier = folded(unqualified(entry.name)[1])
    return bool(qualifier) and not any(word.key in qualifier for word in line.words)


def _shortlist(options: Iterable[Option]) -> list[Option]:
    """Each phrase's closest and best-known resources, each under the name that fits it best."""
    best: defaultdict[WordRange, dict[str, Option]] = defaultdict(dict)
    for option in sorted(options, key=_closeness):
        best[option.span].setdefault(option.entry.iri, option)
    kept = []
    for span in sorted(best):
        own = sorted(best[span].values(), key=_promise)
        # Other general vocabularies only repeat the classes and properties of DBpedia's ontology.
        curated = {o.entry.kind for o in own if o.entry.iri.startswith(DBPEDIA_ONTOLOGY)} - {
            "thing"
        }
        own = [
            option
            for option in own
            if option.entry.kind not in curated
            or option.entry.is_own
            or option.entry.iri.startswith(DBPEDIA_ONTOLOGY)
        ]
        spelled = [option for option in own if not option.match.partial]
        # A name that fits one of the user's nodes means that node, however famous its namesake.
        nodes = [o for o in spelled if o.entry.iri.startswith(OWN_NODE) and o.match.exact]
        kept += nodes or spelled[:_MOST_SPELLED] + [o for o in own if o.match.partial][:_MOST_ALIKE]
    return kept


def _closeness(option: Option) -> tuple[float, ...]:
    match, entry = option.match, option.entry
    return match.distance, match.unqualified, -match.shared_words, entry.foreign, -entry.crowd


def _promise(option: Option) -> tuple[float, str]:
    """Each way of differing from the fullest name counts for about ten times the neighbours."""
    match = option.fullest or option.match
    return match.distance + match.unqualified - math.log10(
        1 + option.entry.degree
    ), option.entry.iri
