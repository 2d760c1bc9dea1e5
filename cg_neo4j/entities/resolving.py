"""From a document's sentences to what each of its mentions stands for."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cg_neo4j.entities import corrections as verdicts
from cg_neo4j.entities import definitions, names, values
from cg_neo4j.entities.chains import Chains
from cg_neo4j.entities.occurrences import Occurrence, occurrences
from cg_neo4j.entities.referents import Referent
from cg_neo4j.graph.entities import Correction, Entity
from cg_neo4j.reader import Analysis
from cg_neo4j.reader.coreference import Antecedents

_MEASURES = ("time", "quantity")


class Resolution(NamedTuple):
    """`owners` has the referents of the `mentions` that have one, by their numbers.

    `entities` has those that are named. `analyses` has the mentions as they were resolved.
    `chances` says how sure each pronoun's and definite phrase's referent is.
    """

    analyses: list[Analysis]
    mentions: list[Occurrence]
    owners: dict[int, Referent]
    entities: dict[Referent, Entity]
    chances: dict[int, float]


def resolve(
    sentences: Sequence[tuple[int, Analysis]],
    date: str | None = None,
    corrections: Sequence[Correction] = (),
) -> Resolution:
    """Each sentence comes with its offset. The cost is linear in the document's length."""
    sentences = verdicts.with_mentions(_with_known_names(sentences), corrections)
    analyses = [analysis for _, analysis in sentences]
    mentions, chances = occurrences(sentences), Antecedents(analyses)
    corrected = verdicts.located(mentions, corrections)
    uses = definitions.defined(mentions)
    uses = {use: name for use, name in uses.items() if use not in corrected.meanings}
    free = [m for m in mentions if m.form == "name" and not (m in corrected.meanings or m in uses)]
    referents = names.joined([m for m in free if m.type not in _MEASURES], chances)
    measures = dict(_measures([m for m in free if m.type in _MEASURES], date))
    referents += measures
    owners = {name.number: referent for referent in referents for name in referent.names}
    pinned = verdicts.pin(corrected, referents, owners)
    for use, name in uses.items():
        owners[use.number] = party = owners[name.number]
        (party.names if definitions.is_proper(use, name) else party.anaphors).append(use)
    chains = Chains(mentions, chances, owners, pinned)
    owners = chains.owners
    verdicts.retype(corrected, owners)
    named = [each for each in dict.fromkeys(owners.values()) if each.is_named]
    keys = Counter(each.fullest.key for each in named if each.names and each.type == "person")
    entities = {}
    for each in named:
        if each in measures and each.taught in (None, measures[each].type):
            entities[each] = replace(measures[each], mentions=tuple(m.span for m in each.members))
        else:
            entities[each] = values.named(each, bool(each.names) and keys[each.fullest.key] > 1)
    return Resolution(analyses, mentions, owners, entities, chains.chances)


def _measures(mentions: list[Occurrence], date: str | None) -> Iterator[tuple[Referent, Entity]]:
    """Times and quantities are one where their keys are."""
    calendar = values.Calendar(date)
    groups: dict[tuple[str, str | None], list[tuple[Occurrence, Entity]]] = defaultdict(list)
    for mention in mentions:
        time = calendar.time(mention) if mention.type == "time" else None
        entity = values.measured(mention.text, mention.type, time)
        groups[entity.key, entity.type].append((mention, entity))
    for group in groups.values():
        entity = max((entity for _, entity in group), key=lambda entity: len(entity.name))
        yield Referent(entity.type, [mention for mention, _ in group]), entity


def _with_known_names(sentences: Sequence[tuple[int, Analysis]]) -> list[tuple[int, Analysis]]:
    """A common noun with a capital is a name, if the document has that name inside a sentence."""
    known = {
        each.words[m.start].text: m.type
        for _, each in sentences
        for m in each.mentions
        if m.form == "name" and m.start and m.end == m.start + 1 and m.type not in _MEASURES
        if each.words[m.start].text[0].isupper()
    }

    def promoted(analysis: Analysis) -> Analysis:
        mentions = tuple(
            m._replace(form="name", type=known[text])
            if m.form == "thing" and (text := analysis.words[m.start].text) in known
            else m
            for m in analysis.mentions
        )
        return replace(analysis, mentions=mentions)

    return [(offset, promoted(analysis)) for offset, analysis in sentences]
