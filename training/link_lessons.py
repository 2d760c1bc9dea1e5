"""What the link ranker learns from: options that are known to be right or wrong."""

import gzip
import math
import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple
from urllib.parse import unquote

from cg_neo4j.linking.catalog import Entry, Listing, Profile
from cg_neo4j.linking.lines import Utterance, WordRange
from cg_neo4j.linking.mentions import Option
from cg_neo4j.linking.names import DBPEDIA_RESOURCE, dbpedia_iri, key_of
from cg_neo4j.text.tokens import digest
from training.corpora import records

VERDICTS = Path(__file__).with_name("link_verdicts.txt")
OWN_BASES = Path(__file__).with_name("link_bases.toml")
PASSAGES = Path(__file__).with_name("link_passages.txt")
OWN = "urn:own:"
#: A small base has so much of what its texts name, and of what only has a name like that.
_WANTED, _UNWANTED = 0.7, (0.05, 0.15, 0.5)
#: So much of the texts without links was judged.
_ARTICLES, _SPEECHES = 200, slice(-40, None, 10)

Label = bool | None
"""None leaves an option out: nothing is known of it."""


class Lesson(NamedTuple):
    """A document or a query, with a label for each option of each line."""

    lines: Sequence[Utterance]
    options: Sequence[Sequence[Option]]
    labels: Sequence[Sequence[Label]]
    profiles: Mapping[str, Profile]


def of_prose(
    line: Utterance, options: Sequence[Option], offset: int, gold: Sequence[dict[str, Any]]
) -> list[Label]:
    """GUM leaves out many names, and lists some within others, so only its own spans are known."""
    labels: list[Label] = [None] * len(options)
    shares = {}
    listed = {tuple(name["span"]): name["iri"] for name in gold}
    inner = {}
    for at, (span, entry, match, _, is_inner) in enumerate(options):
        start, end = (offset + each for each in line.offsets(span))
        if is_inner:
            labels[at] = False if (start, end) in listed else None
            if listed.get((start, end)) == unquote(entry.iri):
                inner[at] = span.stop - span.first
            continue
        share, (first, stop), iri = max(
            (
                (_overlap(start, end, *name["span"]), name["span"], name["iri"] or "")
                for name in gold
            ),
            default=(0, (0, 0), ""),
        )
        if entry.kind != "thing" or share <= 0:
            continue
        is_listed = iri == unquote(entry.iri)
        # "Durham" is listed within "Durham University", and "King Louis XV" around "Louis XV".
        is_within = start + len("The ") < first or stop + len("'s") < end
        if is_listed and is_within and match.added:
            labels[at] = False
        elif is_listed:
            shares[at] = share + (span in line.proper)
        elif share >= 0.5 and not is_within and (stop <= end + 1 or not match.exact):
            labels[at] = False
    return _settled(options, labels, shares | inner)


def of_query(options: Sequence[Option], gold: Sequence[dict[str, Any]]) -> list[Label]:
    """The question sets have no spans, so a resource goes to the phrase that spells most of it."""
    wanted = {unquote(link["iri"]) for link in gold}
    fits = {
        at: match.shared_words + match.shared_qualifier - 2 * match.added - match.distance / 4
        for at, (_, entry, match, *_) in enumerate(options)
        if unquote(entry.iri) in wanted
    }
    return _settled(options, [False if o.entry.kind == "thing" else None for o in options], fits)


def texts(data: Path) -> Iterator[str]:
    """Blogs and newsgroups of EWT, articles of Re-DocRED, and the latest of the speeches."""
    content = gzip.decompress((data / "treebanks" / "ewt-train.conllu.gz").read_bytes()).decode()
    for document in content.split("# newdoc id = "):
        if document.startswith(("weblog", "newsgroup")):
            yield "\n\n".join(re.findall("^# text = (.*)", document, re.MULTILINE))
    yield from (each["text"] for each in records(data / "relations" / "train.jsonl")[:_ARTICLES])
    speeches = sorted((data / "prose" / "speeches").iterdir())
    yield from (path.read_text("utf-8") for path in speeches[_SPEECHES])


def passages() -> Iterator[tuple[str, dict[tuple[int, int], list[str]]]]:
    """Each text of link_passages.txt, with the IRIs that each of its marked names may have."""
    for line in PASSAGES.read_text("utf-8").splitlines():
        if not line.startswith("#"):
            text, marks = _unmarked(line)
            yield text, {at: [*map(dbpedia_iri, own.split(" / "))] for at, own in marks.items()}


def verdict_key(line: Utterance, option: Option) -> str:
    """A phrase has one verdict on its things, and one on its classes and properties."""
    start, end = line.offsets(option.span)
    return digest(line.text, f"{start} {end} {option.entry.kind == 'thing'}")[:10]


def verdicts() -> dict[str, str]:
    """For each phrase that was judged: the end of the right IRI, "-" for none, or "?"."""
    return dict(map(str.split, VERDICTS.read_text("utf-8").splitlines()[1:]))


def judged(
    line: Utterance, options: Sequence[Option], labels: Sequence[Label], known: Mapping[str, str]
) -> list[Label]:
    """The labels, with the verdicts on what the data leaves open."""
    found, used = list(labels), set()
    for at, option in enumerate(options):
        if labels[at] is None and known.get(key := verdict_key(line, option), "?") != "?":
            found[at] = key not in used and option.entry.iri.endswith(f"/{known[key]}")
            used.update([key] if found[at] else ())
    return found


def shrunk(lesson: Lesson, random: Random) -> Lesson:
    """The same text with a small base, which may be the user's own, and may have only names."""
    is_own, is_bare, crowd = (
        random.random() < 0.7,
        random.random() < 0.5,
        10 ** random.uniform(1, 4),
    )
    pairs = [
        list(zip(*own, strict=True)) for own in zip(lesson.options, lesson.labels, strict=True)
    ]
    wanted = {option.entry.iri for own in pairs for option, label in own if label}
    iris = sorted({option.entry.iri for own in pairs for option, _ in own})
    unwanted = random.choice(_UNWANTED)
    kept = {iri for iri in iris if random.random() < (_WANTED if iri in wanted else unwanted)}

    def moved(iri: str) -> str:
        return iri.replace(DBPEDIA_RESOURCE, OWN) if is_own else iri

    profiles = {
        moved(iri): Profile()
        if is_bare
        else whole._replace(targets=frozenset(map(moved, whole.targets & kept)))
        for iri in kept
        for whole in [lesson.profiles[iri]]
    }
    degrees = Counter(target for profile in profiles.values() for target in profile.targets)

    def small(option: Option) -> Option:
        iri = moved(option.entry.iri)
        degree = degrees[iri] + len(profiles[iri].targets) + bool(profiles[iri].types)
        return option._replace(
            entry=option.entry._replace(iri=iri, degree=degree, crowd=int(crowd))
        )

    pairs = [
        # What a common word means in a user's own base is learned from `own_bases`.
        [
            (small(option), None if is_own and not _is_named(line, option.span) else label)
            for option, label in own
            if option.entry.iri in kept and not (is_own and option.inner)
        ]
        for line, own in zip(lesson.lines, pairs, strict=True)
    ]
    options, labels = ([[pair[side] for pair in own] for own in pairs] for side in (0, 1))
    return Lesson(lesson.lines, options, labels, profiles)  # type: ignore[arg-type]


def own_bases() -> Iterator[tuple[Listing, list[tuple[str, dict[tuple[int, int], str]]]]]:
    """Each small base of link_bases.toml, and its texts with the IRIs at their offsets."""
    for title, base in tomllib.loads(OWN_BASES.read_text("utf-8")).items():
        space = DBPEDIA_RESOURCE if base.get("general") else OWN
        crowd = int(10 ** Random(title).uniform(1, 3.7))
        entries, profiles = [], {}
        for kind in ("thing", "class", "property"):
            for listed in filter(None, base.get(kind, "").replace("\n", " ").split(";")):
                described, *edges = listed.split(">")
                spelled, _, classes = described.partition(":")
                names = [name.strip() for name in spelled.split("=")]
                iri = space + key_of(names[0])
                profiles[iri] = Profile(
                    types=frozenset(OWN + name for name in classes.split()),
                    outgoing=frozenset(space + key_of(e.split("=")[0]) for e in edges if "=" in e),
                    targets=frozenset(space + key_of(edge.split("=")[-1]) for edge in edges),
                )
                degree = Random(listed).choice((0, 1, 2, 4)) * (len(base) > 2)
                entries += [
                    Entry(iri, kind, names[0], degree, name.rstrip("*"), "*" in name, crowd=crowd)
                    for name in names
                ]
        texts = [
            (text, {at: space + key_of(name) for at, name in marks.items()})
            for text, marks in map(_unmarked, base["texts"].strip().splitlines())
        ]
        yield Listing(entries, profiles), texts


def of_marks(
    line: Utterance, options: Sequence[Option], offset: int, marks: Mapping[tuple[int, int], str]
) -> list[Label]:
    shares = {
        at: share
        for at, option in enumerate(options)
        for (start, end), iri in marks.items()
        if option.entry.iri == iri
        and (share := _overlap(*line.offsets(option.span), start - offset, end - offset)) > 0
    }
    return _settled(options, [False] * len(options), shares)


def weights(lesson: Lesson) -> list[float]:
    """A name that recurs in a document is less evidence each time."""
    counts = Counter(use.entity for line in lesson.lines for use in line.proper.values())
    return [
        1 / math.sqrt(counts[use.entity]) if (use := line.proper.get(option.span)) else 1.0
        for line, options in zip(lesson.lines, lesson.options, strict=True)
        for option in options
    ]


def _is_named(line: Utterance, span: WordRange) -> bool:
    return any(map(line.is_namelike, range(*span)))


def _unmarked(line: str) -> tuple[str, dict[tuple[int, int], str]]:
    text, marks = "", {}
    for at, part in enumerate(line.replace("]", "[").split("[")):
        phrase, _, name = part.partition("|")
        if at % 2:
            marks[len(text), len(text) + len(phrase)] = name or phrase
        text += phrase
    return text, marks


def _overlap(start: int, end: int, other_start: int, other_end: int) -> float:
    shared = min(end, other_end) - max(start, other_start)
    return shared / (max(end, other_end) - min(start, other_start))


def _contend(one: Option, other: Option) -> bool:
    return one.inner == other.inner and one.span.overlaps(other.span)


def _settled(
    options: Sequence[Option], labels: list[Label], fits: Mapping[int, float]
) -> list[Label]:
    """The best of the right options that overlap is right, and whatever overlaps it is wrong."""
    chosen: list[Option] = []
    for at in sorted(fits, key=lambda at: -fits[at]):
        labels[at] = not any(_contend(options[at], other) for other in chosen)
        chosen += [options[at]] * bool(labels[at])
    return [
        False
        if label is None
        and option.entry.kind == "thing"
        and any(_contend(option, other) for other in chosen)
        else label
        for option, label in zip(options, labels, strict=True)
    ]
