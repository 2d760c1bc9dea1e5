"""From examples to a schema. What is learned does not depend on their order."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from threadpoolctl import threadpool_limits

from cg_neo4j.entities.mending import analysed
from cg_neo4j.graph import schema as names
from cg_neo4j.graph.annotations import Annotation, Tie
from cg_neo4j.graph.entities import TYPES
from cg_neo4j.progress import Progress, silent
from cg_neo4j.reader.relations import relations
from cg_neo4j.schemas import background
from cg_neo4j.schemas.decoys import decoys
from cg_neo4j.schemas.documents import TypedDocument
from cg_neo4j.schemas.marks import Mark, is_ours
from cg_neo4j.schemas.relating import Judged, Relater, Signature
from cg_neo4j.schemas.scanning import Scanned, Words
from cg_neo4j.schemas.schema import Schema
from cg_neo4j.schemas.settling import Habits
from cg_neo4j.schemas.sorting import Sorter, Typed
from cg_neo4j.schemas.spotting import MarkedSpans, Spotter
from cg_neo4j.schemas.studying import Studied, judged, studied
from cg_neo4j.schemas.tagging import LEAST_SPOTTED, Tagger, spelling

_TASK = "Learning your schema"
#: What a made-up counter-example, and one that a user rejected, weigh beside an example.
_DECOY, _REJECTED = 0.35, 3.0

Named = list[tuple[Scanned, list[Mark], bool]]
"""The examples' sentences, each with its marks and whether it is partial."""


def fit(
    examples: Iterable[Annotation],
    rejections: Iterable[Annotation] = (),
    *,
    fast: bool = False,
    progress: Progress = silent,
) -> Schema:
    """The `rejections` only say what is no relation. They teach no type, and do not replay."""
    ordered = sorted((each.canonical() for each in examples), key=repr)
    properties = _spellings(tie.property for each in ordered for tie in each.relations)
    types = _spellings(entity.type for each in ordered for entity in each.entities)
    ordered = [_respelled(each, types, properties) for each in ordered]
    # With one thread, sums come out the same on any number of cores.
    with threadpool_limits(1):
        progress(_TASK, 0, 3)
        taught = studied(ordered, fast)
        named = [(*own, each.example.partial) for each in taught for own in each.names()]
        habits = _habits(taught, named)
        progress(_TASK, 1, 3)
        documents = [each.typed(habits) for each in taught]
        habits = habits._replace(apart=sum(each.partings for each in documents if each.closed) > 0)
        scripts = [each.script for each in taught]
        schema = Schema(ordered, scripts, habits, _signatures(ordered), _tagger(named, fast))
        progress(_TASK, 2, 3)
        denied = [_respelled(each, {}, properties) for each in sorted(rejections, key=repr)]
        rows = list(_judged(schema, documents, denied, fast)) if properties else []
        relater = Relater.fit(rows) if any(each.truths.any() for each in rows) else None
        progress(_TASK, 3, 3)
        return replace(schema, relater=relater, shadowed=_shadowed(schema, documents))


def _spellings(given: Iterable[str]) -> dict[str, str]:
    """The commonest spelling of each name. One that is not built in comes before that which is."""
    counts = Counter(given)
    built_in = {*TYPES, *names.properties()}
    ranked = sorted(counts, key=lambda name: (name not in built_in, counts[name], -len(name), name))
    return {names.folded_name(name): name for name in ranked}


def _respelled(
    example: Annotation, types: Mapping[str, str], properties: Mapping[str, str]
) -> Annotation:
    """Without the rejections of properties that were not taught."""

    def ties(own: Iterable[Tie]) -> tuple[Tie, ...]:
        known = {"": "", **properties}
        folded = (Tie(a, names.folded_name(name), b) for a, name, b in own)
        return tuple(Tie(a, known[name], b) for a, name, b in folded if name in known)

    entities = (
        e._replace(type=types.get(names.folded_name(e.type), e.type)) for e in example.entities
    )
    return replace(
        example,
        entities=tuple(entities),
        relations=ties(example.relations),
        rejected=ties(example.rejected),
    )


def _signatures(examples: Sequence[Annotation]) -> list[Signature]:
    ends = defaultdict(list)
    for each in examples:
        for a, name, b in each.relations:
            ends[name].append((each.entities[a].type, each.entities[b].type))
    return [
        Signature(name, *(sorted(set(side)) for side in zip(*own, strict=True)))
        for name, own in sorted(ends.items())
    ]


def _habits(taught: Sequence[Studied], named: Named) -> Habits:
    read, small = defaultdict[str, Counter[str]](Counter), defaultdict(list)
    for sentence, marks, _ in named:
        for mark in marks:
            head = sentence.head(mark.words)
            heard = [type_ for (a, b), type_ in sentence.names.items() if a <= head < b]
            read[mark.type].update(heard or ["other"])
            small[mark.type].append(spelling(sentence, mark.words)[0].islower())
    kinds = {type_: counts.most_common(1)[0][0] for type_, counts in read.items()}
    kinds |= {type_: own for type_ in kinds if (own := names.folded_name(type_)) in TYPES}
    flags = Counter(
        (entity.type, entity.named)
        for each in taught
        for at, entity in enumerate(each.example.entities)
        if not is_ours(each.example, at)
    )
    unnamed = [type_ for type_ in kinds if flags[type_, False] > flags[type_, True]]
    common = [type_ for type_, own in small.items() if 2 * sum(own) > len(own)]
    return Habits(kinds, common, unnamed)


def _tagger(named: Named, fast: bool) -> Tagger | None:
    types = sorted({mark.type for _, marks, _ in named for mark in marks})
    if not types:
        return None
    drawn = [MarkedSpans(s, [mark.words for mark in marks], partial) for s, marks, partial in named]
    spotter = Spotter.fit([each for each in drawn if each.spans or not each.partial])
    typed = [
        Typed(sentence, [mark.words for mark in marks], [types.index(mark.type) for mark in marks])
        for sentence, marks, _ in named
    ]
    others = [Scanned(each) for each in analysed(background.sentences(), fast=fast)]
    numbers = {names.folded_name(type_): at for at, type_ in enumerate(types)}

    def foreign(sentence: Scanned, spotted: Iterable[Words]) -> Typed:
        spans = sorted({*spotted, *sentence.names})
        return Typed(sentence, spans, [numbers.get(sentence.names.get(s, ""), -1) for s in spans])

    elsewhere = list(map(foreign, others, spotter.chances(others, LEAST_SPOTTED)))
    seen = defaultdict[str, Counter[int]](Counter)
    for sentence, spans, own in typed:
        for span, type_ in zip(spans, own, strict=True):
            seen[spelling(sentence, span)][type_] += 1
    known = {said: counts.most_common(1)[0][0] for said, counts in seen.items()}
    return Tagger(types, known, spotter, Sorter.fit(typed, elsewhere, len(types)))


def _judged(
    schema: Schema, documents: Sequence[TypedDocument], denied: Sequence[Annotation], fast: bool
) -> Iterator[Judged]:
    properties = [each.property for each in schema.signatures]
    for number, (document, example) in enumerate(zip(documents, schema.examples, strict=True)):
        yield from judged(document, example, properties, number)
    made = [(at, each, _DECOY) for at, each in decoys(schema.examples)]
    made += [(at, _typed(schema, e, fast), _REJECTED) for at, e in enumerate(denied) if e.rejected]
    for (number, example, weight), own in zip(
        made, studied([m[1] for m in made], fast), strict=True
    ):
        for each in judged(own.typed(schema.habits), example, properties, number):
            yield each._replace(weights=weight * each.weights)


def _typed(schema: Schema, rejection: Annotation, fast: bool) -> Annotation:
    """With the types that the schema reads at its mentions."""
    [own] = studied([rejection], fast)
    found = schema.typed(own.sentences).resolution.entities.values()

    def type_at(spans: Sequence[tuple[int, int]]) -> str:
        meeting = (e for e in found for a, b in e.mentions for c, d in spans if a < d and c < b)
        return next((each.type for each in meeting), "other")

    pairs = zip(rejection.entities, own.replay.mentions, strict=True)
    return replace(rejection, entities=tuple(e._replace(type=type_at(at)) for e, at in pairs))


def _shadowed(schema: Schema, documents: Sequence[TypedDocument]) -> dict[str, str]:
    """A taught spelling takes over what the built-in one finds, if that has half its examples."""
    taught = {names.folded_name(each.property): each.property for each in schema.signatures}
    shadowed = {
        own: name
        for own in sorted(names.properties())
        if (name := taught.get(names.folded_name(own), own)) != own
    }
    balance = Counter[str]()
    for document, example in zip(documents, schema.examples, strict=True):
        if ties := [tie for tie in example.relations if tie.property in shadowed.values()]:
            heard = {at: own.members for (_, at), own in document.taught.items() if own.members}
            numbers, groups = list(heard), [[m.number for m in own] for own in heard.values()]
            found = {
                (numbers[a], shadowed.get(name), numbers[b])
                for a, name, b, _ in relations(document.resolution.analyses, groups, 0.3)
            }
            for tie in ties:
                balance[tie.property] += 1 if tie in found else -1
    return {own: name if balance[name] >= 0 else "" for own, name in shadowed.items()}
