"""From a document's reading to the structure of each of its sentences."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from cg_neo4j.entities.identity import MEASURES, Spelling, id_of
from cg_neo4j.entities.keys import is_pronoun, name_key, term_key
from cg_neo4j.graph.entities import Correction, DocumentReading, Entity, Relation
from cg_neo4j.graph.readings import Statement, Term
from cg_neo4j.store.structures import Attestation, Naming, Structure, uses


def of_document(read: DocumentReading, corrections: Sequence[Correction] = ()) -> list[Structure]:
    """One for each sentence."""
    starts = [start for start, _ in read.sentences]
    typed = {(one.sentence, one.at) for one in corrections if one.type}
    namings: defaultdict[int, list[tuple[int, int, int]]] = defaultdict(list)
    spellings = []
    related = {end for one in read.relations for end in (one.subject, one.object)}
    for number, entity in enumerate(read.entities):
        taught = None if entity.type == entity.kind else entity.type
        is_listed = entity.named or bool(taught) or number in related
        is_listed = is_listed or any(is_pronoun(read.text[a:b]) for a, b in entity.mentions)
        corrected = False
        for start, end in entity.mentions:
            at = bisect_right(starts, start) - 1
            start, end, text = start - starts[at], end - starts[at], read.sentences[at][1].text
            namings[at] += [(start, end, number)] * is_listed
            corrected |= any(text == own and start <= offset < end for own, offset in typed)
        kind = (entity.kind, entity.value, corrected) if entity.named else ()
        spellings.append(Spelling(entity.head, entity.name, *kind)._replace(taught=taught))
    ids, behind = ids_of(read), defaultdict(list)
    for relation in read.relations:
        for at in relation.sentences:
            behind[at].append(relation)

    def structure(at: int, text: str, statements: Sequence[Statement]) -> Structure:
        senses, indirect = {}, set[int]()

        # The statements of a sentence share most of their terms.
        @cache
        def identified(term: Term) -> Term:
            owner = term.owner and identified(term.owner)
            if term.entity is None or not term.key:
                return replace(term, owner=owner) if owner else term
            if not _is_name_of(term.name, read.entities[term.entity]):
                indirect.add(term.at)
            return replace(term, owner=owner, id=ids[term.entity])

        own = tuple(statement.with_terms(identified) for statement in statements)
        used = [term.entity for each in own for _, term, _ in uses(each) if term.id]
        used += [end for one in behind[at] for end in (one.subject, one.object)]
        for number in (*used, *(number for _, _, number in namings[at])):
            assert number is not None
            senses[ids[number]] = spellings[number]
        named = [
            _naming(start, end, text[start:end], ids[number], read.entities[number])
            for start, end, number in sorted(namings[at])
        ]
        attested = tuple(_attestation(one, ids) for one in behind[at])
        return Structure(own, senses, tuple(named), tuple(sorted(indirect)), attested)

    return [structure(at, r.text, r.statements) for at, (_, r) in enumerate(read.sentences)]


def _attestation(one: Relation, ids: Sequence[str]) -> Attestation:
    a, b = ids[one.subject], ids[one.object]
    return Attestation(a, one.property, b, round(one.confidence, 4), one.origin, **one.limits)


def ids_of(read: DocumentReading) -> list[str]:
    """Each entity's. What belongs to a local one is local too."""
    local = {number for number, entity in enumerate(read.entities) if entity.local}
    for statement in read.statements if local else ():
        for _, term, _ in uses(statement):
            owner = term.owner
            while owner and term.entity is not None and term.form == "thing":
                local.update([term.entity] * (owner.entity in local))
                owner = owner.owner
    return [id_of(e.key, named=e.named, local=at in local) for at, e in enumerate(read.entities)]


def _is_name_of(words: str, entity: Entity) -> bool:
    if not entity.named:
        return term_key(words) == entity.key
    # A common thing of a taught type counts as named, but its key has no plural ending.
    if entity.type != entity.kind and term_key(words) == entity.key:
        return True
    return entity.kind in MEASURES or name_key(words) in (entity.key, *entity.aliases)


def _naming(start: int, end: int, words: str, id: str, entity: Entity) -> Naming:
    is_name = _is_name_of(words, entity)
    is_other = is_name and entity.named and name_key(words) != entity.key
    return Naming(start, end, id, not is_name, name_key(words) if is_other else None)
