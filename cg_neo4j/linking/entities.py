"""From a document's entities to their names in its sentences, and from links back to entities."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cg_neo4j.entities.identity import MEASURES, Vote, resource_of
from cg_neo4j.entities.keys import name_key, term_key
from cg_neo4j.graph.entities import DocumentReading, Entity
from cg_neo4j.linking.corrections import bare
from cg_neo4j.linking.lines import Use
from cg_neo4j.linking.mentions import Spot, links_of
from cg_neo4j.linking.names import DBPEDIA_ONTOLOGY, OWN_NODE


def uses_in(document: DocumentReading) -> list[list[Use]]:
    """The names in each sentence."""
    found: list[list[Use]] = [[] for _ in document.sentences]
    for number, entity in enumerate(document.entities):
        for at, start, end in _direct(document, entity) if entity.named else ():
            found[at].append(Use(start, end, number, entity.kind))
    return list(map(sorted, found))


def with_links(document: DocumentReading, mentions: Sequence[Sequence[Spot]]) -> DocumentReading:
    """The document with its sentences' links, and the resources that those give its entities."""

    def linked(entity: Entity) -> Entity:
        votes = [
            Vote(link.iri, 1, round(1000 * link.confidence), best.origin == "correction")
            for at, start, end in _direct(document, entity)
            for mention in mentions[at]
            if (link := mention.link) and (best := mention.candidates[0]).kind != "property"
            if _stands_for(document.sentences[at][1].text, mention, start, end)
        ]
        resource = resource_of(votes) if entity.kind not in MEASURES else None
        return replace(entity, iri=resource[0]) if resource else entity

    sentences = tuple(
        (offset, replace(reading, links=links_of(own)))
        for (offset, reading), own in zip(document.sentences, mentions, strict=True)
    )
    entities = list(map(linked, document.entities))
    _add_names(entities, document, mentions)
    return replace(document, sentences=sentences, entities=tuple(entities))


def _mentioned(entity: Entity, span: tuple[int, int]) -> Entity:
    return replace(entity, mentions=tuple(sorted({*entity.mentions, span})))


def _add_names(
    entities: list[Entity], document: DocumentReading, mentions: Sequence[Sequence[Spot]]
) -> None:
    """Make a mention of each linked name that is none: one within another, or one that was missed.

    A new entity comes last, since statements give the others by their numbers.
    """
    taken = {span for each in entities if each.named or each.iri for span in each.mentions}
    numbers = {each.iri: at for at, each in reversed(list(enumerate(entities))) if each.named}
    for (offset, _), own in zip(document.sentences, mentions, strict=True):
        for spot in (each for whole in own for each in (whole, *whole.parts)):
            best, span = spot.candidates[0], (offset + spot.start, offset + spot.end)
            name = document.text[slice(*span)]
            if not spot.link or best.kind != "thing" or name.islower() or span in taken:
                continue
            if best.iri not in numbers:
                numbers[best.iri] = len(entities)
                entities.append(Entity(name, best.type, True, (), name_key(name), iri=best.iri))
            entities[numbers[best.iri]] = _mentioned(entities[numbers[best.iri]], span)


def _direct(document: DocumentReading, entity: Entity) -> Iterator[tuple[int, int, int]]:
    """Each mention's sentence and offsets there. "The company" and "she" name no resource."""
    key_of = name_key if entity.named else term_key
    for start, end in entity.mentions:
        if entity.kind in MEASURES or key_of(document.text[start:end]) in (
            entity.key,
            *entity.aliases,
        ):
            at = bisect_right(document.sentences, start, key=lambda pair: pair[0]) - 1
            yield at, start - document.sentences[at][0], end - document.sentences[at][0]


def _stands_for(text: str, mention: Spot, start: int, end: int) -> bool:
    """As for a stored term: "London fog" is not London, and "the company" is not dbo:Company."""
    best = mention.candidates[0]
    if not (mention.start < end and start < mention.end):
        return False
    if best.iri.startswith(DBPEDIA_ONTOLOGY) and best.origin != "correction":
        return False
    whole, linked = bare(text[start:end]), bare(text[mention.start : mention.end])
    return whole == linked or (best.iri.startswith(OWN_NODE) and whole.endswith(linked))
