"""A document whose names are marked with taught types, and whose entities are resolved."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace

from cg_neo4j.entities.corrections import located
from cg_neo4j.entities.occurrences import Occurrence
from cg_neo4j.entities.referents import Referent
from cg_neo4j.entities.resolving import Resolution, resolve
from cg_neo4j.graph.annotations import Annotation, Span
from cg_neo4j.graph.entities import Correction
from cg_neo4j.graph.schema import folded_name
from cg_neo4j.reader import Analysis
from cg_neo4j.schemas.marks import Mark, Taught, is_ours, laid
from cg_neo4j.schemas.pairs import End, Paired
from cg_neo4j.schemas.replay import Replay
from cg_neo4j.schemas.scanning import Scanned
from cg_neo4j.schemas.settling import Habits, respelled, settled


class TypedDocument:
    """`taught` has the referents of the replayed entities, and `chances` those of the marked types.

    `replays` has the examples that the text holds. The `closed` sentences are those of the examples
    that are not partial.
    """

    def __init__(
        self,
        sentences: Sequence[tuple[int, Analysis]],
        marks: Sequence[Mark],
        replays: Sequence[tuple[Replay, Annotation]],
        habits: Habits,
        date: str | None = None,
        corrections: Sequence[Correction] = (),
    ):
        self.sentences, self.marks, self.replays = sentences, marks, replays
        self.closed = {
            at for own, example in replays if not example.partial for at in own.sentences
        }
        resolution = resolve(laid(sentences, marks, habits.kinds), date, corrections)
        fixed = located(resolution.mentions, corrections).meanings
        found = settled(resolution, marks, habits, fixed)
        self.resolution, self.taught, self.chances, self.partings = found
        self._spell_as_taught()
        self._demote({folded_name(type_) for type_ in habits.kinds})

    def of_names(self) -> Resolution:
        """With only the entities that the reader takes for names, as its head knows no others."""

        def is_name(own: Occurrence) -> bool:
            read = self.sentences[own.sentence.number][1].mentions
            return any(m.form == "name" and m.start <= own.at < m.end for m in read)

        entities = self.resolution.entities
        kept = [each for each in entities if any(map(is_name, each.names)) or each.given]
        return self.resolution._replace(entities={r: entities[r] for r in kept if r.members})

    def paired(
        self, wanted: Callable[[End, End], bool], but: Collection[int] = ()
    ) -> Iterator[tuple[int, Paired]]:
        """The sentences that have wanted pairs of mentions, with their numbers."""
        ends, (_, mentions, owners, entities) = defaultdict(list), self.resolution[:4]
        for each in mentions:
            if (referent := owners.get(each.number)) and (entity := entities.get(referent)):
                words = each.mention.start, each.mention.end
                end = End(words, entity.type, entity.kind, referent, self.chances.get(referent, 1))
                ends[each.sentence.number].append(end)
        for number, own in ends.items():
            if len(own) > 1 and number not in but:
                paired = Paired(Scanned(self.sentences[number][1]), own, wanted)
                if paired.pairs:
                    yield number, paired

    def _spell_as_taught(self) -> None:
        entities, spans = self.resolution.entities, defaultdict[Taught, list[Span]](list)
        examples = {replay.number: example for replay, example in self.replays}
        for replay, example in self.replays:
            for number, own in enumerate(replay.mentions):
                if own and not is_ours(example, number):
                    spans[replay.number, number] += own
        for taught, own in spans.items():
            marked, name = examples[taught[0]].entities[taught[1]], self._fullest(own)
            referent = self.taught.setdefault(taught, Referent("other", given=name))
            entity = respelled(entities.get(referent), name, marked.type, own)
            entities[referent] = replace(entity, named=marked.named)

    def _fullest(self, spans: Sequence[Span]) -> str:
        """The longest of some stretches, and a name before any phrase in lower case."""
        texts = [self._text(*span) for span in spans]
        return max(texts, key=lambda text: (not text[1:].islower() or " " not in text, len(text)))

    def _text(self, start: int, end: int) -> str:
        first = bisect_right(self.sentences, start, key=lambda each: each[0]) - 1
        last = bisect_left(self.sentences, end, key=lambda each: each[0])
        origin, text = self.sentences[first][0], ""
        for offset, analysis in self.sentences[first:last]:
            text = text.ljust(offset - origin) + analysis.text
        return text[start - origin : end - origin]

    def _demote(self, types: Collection[str]) -> None:
        """A name that a whole example leaves unmarked has none of the taught types."""
        entities = self.resolution.entities
        for referent, entity in entities.items() if self.closed else ():
            is_closed = all(each.sentence.number in self.closed for each in referent.members)
            if is_closed and entity.type in types and not (referent.taught or referent.given):
                entities[referent] = replace(entity, type="other", named="other" not in types)
