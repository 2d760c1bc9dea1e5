"""The options of many documents' phrases, from a few batched look-ups."""

from collections.abc import Iterable, Iterator, Sequence

from cg_neo4j.linking import resemblance
from cg_neo4j.linking.bearers import Found, bearers_of, by_word
from cg_neo4j.linking.catalog import Catalog, Entry
from cg_neo4j.linking.lines import Utterance, WordRange
from cg_neo4j.linking.matching import compare, is_accident
from cg_neo4j.linking.mentions import Option
from cg_neo4j.linking.names import (
    folded,
    key_of,
    unqualified,
)
from cg_neo4j.linking.shortlist import fitting_name, promise, shortlist
from cg_neo4j.linking.spotting import Probe, forms_of, inner_names, is_free, spotted
from cg_neo4j.linking.usual import meanings_of
from cg_neo4j.text.vocabulary import is_common

#: So many entries are ranked for a name within a name, which is seldom an obscure one.
_MOST_INNER = 4
_RELATING = ("derived", "filed")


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
            span = resemblance.stretch(line, seed, fitting_name(entry))
            if span and (match := compare(line.phrase(span), fitting_name(entry))).shared_words:
                options[line].append(Option(span, entry, match))
    for document, some in zip(documents, bearers, strict=True):
        named = by_word(e for b in some.values() for e in found[Probe(key_of(b.spellings[0]))])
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
                own = sorted(own, key=promise)[:_MOST_INNER]
                # A user's own name is linked within another as it is anywhere.
                options[line] += [
                    o._replace(span=span, inner=True) for o in own if not o.entry.is_own
                ]
    return [[shortlist(options[line]) for line in document] for document in documents]


def _inner_forms(line: Utterance, span: WordRange) -> list[Probe]:
    forms = forms_of(line.phrase(span))
    usual = (Probe(key, "synonym") for key in meanings_of(line.phrase(span)))
    return [Probe(line.key(span)), *(form for form in forms if form.way == "initials"), *usual]


def _inner(phrase: str, forms: Iterable[Probe], found: Found) -> list[Option]:
    return [
        Option(WordRange(0, 0), entry, compare(phrase, fitting_name(entry), form.way))
        for form in forms
        for entry in found[form]
        if entry.kind == "thing" and not is_accident(phrase, entry.name)
    ]


def _looked_up(catalog: Catalog, forms: set[Probe]) -> Found:
    named = catalog.named({form.key for form in forms if form.way != "initials"})
    short = catalog.abbreviated({form.key for form in forms if form.way == "initials"})
    found = {form: (short if form.way == "initials" else named)[form.key] for form in forms}
    # The Bible is Scripture, but a band called The Bible is not.
    for form in (form for form in forms if form.way == "synonym"):
        found[form] = [entry for entry in found[form] if key_of(entry.name) == form.key]
    return found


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
        is_plain = not (line.query or line.uncased or any(map(line.is_namelike, range(*span))))
        for entry in entries:
            if entry.kind == "thing":
                is_apt = is_nominal and not (is_plain and _is_elsewhere(line, entry))
                fits = form.way not in _RELATING and (is_apt or entry.is_own)
                # An English "gift" is not the German word for poison.
                fits &= not (
                    entry.foreign and entry.name != entry.label and _is_english(line, span)
                )
            else:
                fits = not form.way or (form.way in _RELATING and entry.kind == "property")
                # DBpedia's ontology has "have" for a garden, in Danish.
                fits &= entry.is_own or not entry.foreign
            # Only a user's own name is linked within another: Jack London is not London.
            if fits and (may_link or entry.is_own):
                yield Option(span, entry, compare(line.phrase(span), fitting_name(entry), form.way))


def _is_english(line: Utterance, span: WordRange) -> bool:
    phrase = line.phrase(span)
    return phrase.islower() and is_common(phrase)


def _is_elsewhere(line: Utterance, entry: Entry) -> bool:
    """Nearly every common noun is also a song, which it means only beside the word "song"."""
    qualifier = folded(unqualified(entry.name)[1])
    return bool(qualifier) and not any(word.key in qualifier for word in line.words)
