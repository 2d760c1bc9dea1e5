"""Finding the names that a query gives in part, in another order, or with typing errors."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from cg_neo4j.linking.catalog import Search
from cg_neo4j.linking.lines import Utterance, WordRange
from cg_neo4j.linking.matching import abbreviated, likeness, rarity
from cg_neo4j.linking.mentions import Option
from cg_neo4j.linking.names import PARTICLES, folded

#: The other words of a name may stand so far from those by which it was found.
_REACH = 5
#: These bound the searches that one query can cause.
_LONGEST_SEED, _MOST_SEEDS = 8, 12


def searches(line: Utterance, exact: Sequence[Option]) -> Iterator[tuple[WordRange, Search]]:
    """What to look for, and around which words, given the names that the query spells out."""
    sure = [o.span for o in exact if o.match.exact and o.entry.kind == "thing"]
    seeds = [seed for seed in _seeds(line) if seed.stop - seed.first <= _LONGEST_SEED]
    for seed in seeds[:_MOST_SEEDS]:
        keys = tuple(w.key for w in line[seed] if not w.is_function and len(w.key) > 1)
        around = [span for span in sure if span.covers(seed)]
        if not keys or (around and len(keys) > 2):
            continue
        near = (line.words[at] for at in _nearby(line, seed))
        others = tuple(w.key for w in near if not w.is_function and w.key not in keys)
        yield seed, Search(keys)
        if others:
            yield seed, Search(keys, others)
        if not around:
            yield seed, Search(keys, fuzzy=True)
            if len(keys) == 1 and others:
                yield seed, Search(keys, others, fuzzy=True)
            for at in range(len(keys) if len(keys) > 1 else 0):
                yield seed, Search(keys[:at] + keys[at + 1 :])
    if not any(word.capital for span in sure for word in line[span]):
        # With no capitals to go by, any two words in a row may be part of a name.
        content = [at for at, word in enumerate(line.words) if not word.is_function]
        for first, second in list(pairwise(content))[:_MOST_SEEDS]:
            if second - first <= 2:
                keys = (line.words[first].key, line.words[second].key)
                yield WordRange(first, second + 1), Search(keys)


def stretch(line: Utterance, seed: WordRange, name: str) -> WordRange | None:
    """The words at a seed that are like those of a name, with little between them."""
    parts = [part for part in folded(name) if part not in PARTICLES]
    near = [at for at in _nearby(line, seed) if not line.words[at].is_function]
    places: set[int] = set()
    for part in parts:
        likes = [(likeness(line.words[at].key, part), -abs(at - seed.first), at) for at in near]
        like, _, at = max((each for each in likes if each[2] not in places), default=(0, 0, 0))
        places.update([at] if like else ())
    places.update(
        at
        for at in near
        if line.words[at].text.isupper() and abbreviated(line.words[at].key, parts)
    )
    groups: list[list[int]] = []
    for at in sorted(places):
        between = line.words[groups[-1][-1] + 1 : at] if groups else ()
        if (
            groups
            and len(between) <= 2
            and all(w.universal not in ("VERB", "AUX") for w in between)
        ):
            groups[-1].append(at)
        else:
            groups.append([at])
    spans = (WordRange(group[0], group[-1] + 1) for group in sorted(groups, key=len, reverse=True))
    return next((span for span in spans if span.overlaps(seed)), None)


def _seeds(line: Utterance) -> Iterator[WordRange]:
    """The runs of the reader's names and proper nouns, and of the words that it has to spell."""

    def sort(at: int) -> str:
        word = line.words[at]
        is_odd = rarity(word.key) == 1 and not word.is_function and word.universal != "VERB"
        return "name" if line.is_namelike(at) else "odd" * is_odd

    for is_seed, places in groupby(range(len(line.words)), sort):
        own = list(places)
        cuts = [at for at in own if at == own[0] or line.words[at].gap.strip() not in ".-"]
        yield from (WordRange(*pair) for pair in pairwise([*cuts, own[-1] + 1]) if is_seed)


def _nearby(line: Utterance, seed: WordRange) -> range:
    return range(max(seed.first - _REACH, 0), min(seed.stop + _REACH, len(line.words)))
