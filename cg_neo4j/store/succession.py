"""Which sense takes the place of one that a new reading of the same sentences no longer uses."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from cg_neo4j.entities.identity import UNSORTED, Sense, key_of, shared
from cg_neo4j.entities.keys import term_key
from cg_neo4j.store.structures import uses
from cg_neo4j.store.wiring import Wired


class SensePlaces:
    """The senses that phrases had and have. A phrase is known by its sentence and its end."""

    def __init__(self) -> None:
        self._before: dict[tuple[str, int], str] = {}
        self._after: dict[tuple[str, int], tuple[str, bool]] = {}
        self._left: set[str] = set()

    def leave(self, sentences: Iterable[Wired]) -> None:
        for sentence in sentences:
            self._left.add(sentence.id)
            self._before |= {(sentence.id, end): id for end, id, _ in _phrases(sentence)}

    def join(self, sentences: Iterable[Wired]) -> None:
        for sentence in sentences:
            if sentence.id in self._left:
                self._after |= {(sentence.id, end): (id, w) for end, id, w in _phrases(sentence)}

    def changes(self) -> Iterator[tuple[str, str, bool]]:
        """A phrase's old sense, its new one, and whether the phrase spells that one out."""
        for place, old in self._before.items():
            if place in self._after and self._after[place][0] != old:
                yield old, *self._after[place]


def succeed(senses: Mapping[str, Sense], places: SensePlaces) -> dict[str, str]:
    """The heir to the additions of each sense that has gone.

    That is one with the same words, as when a name is no longer taken for a person's. An unsorted
    term also hands on its merges, which are changed in `senses`, and may do so to other words.
    """
    worded: defaultdict[str, Counter[str]] = defaultdict(Counter)
    others: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for old, new, is_spelled in places.changes():
        if _words(old) == _words(new) or (old.startswith(UNSORTED) and is_spelled):
            worded[old][new] += 1
        elif old.startswith(UNSORTED):
            others[old][new] += 1
    if unsorted := sorted(id for id in senses if id.startswith(UNSORTED)):
        by_words = defaultdict(list)
        for id, sense in senses.items():
            if sense.spellings and not id.startswith(UNSORTED):
                by_words[_words(id)].append(id)
        for old in unsorted:
            worded[old].update(by_words[_words(old)])
            for new in worded[old]:
                _merge(senses, shared(new), senses[old].merged_into)
    heirs = {}
    for old in sorted({*worded, *others}):
        sense, aliases = senses[old], [s for s in senses.values() if s.merged_into == old]
        found = worded[old] or (Counter() if aliases or sense.merged_into else others[old])
        ranked = sorted(found, key=lambda id: (-found[id], -senses[id].spellings.total(), id))
        if not ranked or sense.spellings:
            continue
        if old.startswith(UNSORTED):
            for alias in aliases:
                # "Apple Inc" goes to Apple, and not to apples.
                alike = [id for id in ranked if id.partition(":")[0] == alias.id.partition(":")[0]]
                alias.merged_into = None
                _merge(senses, alias.id, shared((alike or ranked)[0]))
            sense.merged_into = None
        elif aliases or sense.merged_into:
            continue
        heirs[old] = ranked[0]
    return heirs


def _merge(senses: Mapping[str, Sense], id: str, into: str | None) -> None:
    """Unless it is merged already, or would be merged into itself."""
    above = into
    while above and above != id:
        above = senses[above].merged_into
    if not above and not senses[id].merged_into:
        senses[id].merged_into = into


def _words(id: str) -> str:
    return term_key(key_of(id))


def _phrases(sentence: Wired) -> Iterator[tuple[int, str, bool]]:
    """The end and the sense of each phrase that names a term, and whether it does so in full."""
    structure = sentence.structure
    for naming in structure.namings:
        if not naming.indirect:
            yield naming.end, sentence.senses[naming.id], naming.key is None
    for statement in structure.statements:
        for _, term, _ in uses(statement):
            if term.id and (term.owner or term.at not in structure.indirect):
                is_spelled = bool(term.owner) or term_key(term.name) == _words(term.id.rstrip("@"))
                yield term.end, sentence.senses[term.id], is_spelled
