"""Questions for the knowledge base: our own wordings, asked of things drawn from the slice."""

import gzip
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from pathlib import Path

from cg_neo4j.linking.names import name_in

#: Each wording is asked of so many things, and one with a "*" of more.
_DRAWS, _WILD_DRAWS, _TRIES = 1, 3, 300
#: So many wordings of one hop are also asked of a like thing that lacks the edge.
_LACKING = 0.5
_MOST_ANSWERS = 200
_TURNED = str.maketrans("<>", "><")
_TRIPLE = re.compile(r"<([^>]*)> <([^>]*)> <([^>]*)>")


def _local(iri: str) -> str:
    return re.split("[/#]", iri)[-1]


def labels(iris: Iterable[str]) -> tuple[str, ...]:
    return tuple(name_in(iri) or iri for iri in iris)


def _called(iri: str) -> str:
    return (name_in(iri) or "").partition(" (")[0]


def _spaced(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()


class Slice:
    """The triples by the last parts of their properties' IRIs. It shares no code with `ask`."""

    def __init__(self, folder: Path):
        import rdflib

        self._random = random.Random(0)
        self._ends = defaultdict(lambda: defaultdict(list))
        self._starts, self._classes, self._members = (defaultdict(list) for _ in range(3))
        for subject, predicate, object_ in self._triples(folder / "objects.nt.gz"):
            for way, start, end in ((">", subject, object_), ("<", object_, subject)):
                self._ends[start][way + _local(predicate)].append(end)
                self._starts[way + _local(predicate)].append(start)
        self._usual = [way for way in self._starts if self._is_usual(way, way[0])]
        ontology = rdflib.Graph().parse(folder / "ontology.ttl")
        above = {}
        for subject, _, class_ in self._triples(folder / "types.nt.gz"):
            if class_ not in above:
                wider = ontology.transitive_objects(rdflib.URIRef(class_), rdflib.RDFS.subClassOf)
                above[class_] = list(map(_local, wider))
            self._classes[subject] += above[class_]
            for name in above[class_]:
                self._members[name].append(subject)

    @staticmethod
    def _triples(path: Path) -> Iterator[tuple[str, ...]]:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            yield from (found.groups() for line in lines if (found := _TRIPLE.match(line)))

    def questions(self, wording: str, route: str) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Each question with its answers' labels."""
        self._random.seed(wording + route + str(self._random.random() if "*" in route else ""))
        if route == "members":
            sizes = {name: len(set(own)) for name, own in sorted(self._members.items())}
            for name in self._random.sample([n for n in sizes if 5 < sizes[n] < 200], _DRAWS):
                yield wording.format(_spaced(name)), labels(self._members[name])
            return
        steps = route.split()
        mark = steps.pop() if steps[-1] in "!?" else ""
        for _ in range(_WILD_DRAWS if "*" in route else _DRAWS):
            if not (drawn := next(filter(None, (self._drawn(steps) for _ in range(_TRIES))), None)):
                return
            start, other, own, ends = drawn
            if mark == "!" and "*" in route and self._followed([start], own[0].translate(_TURNED)):
                continue
            names = [_spaced(step.lstrip("&<>")) for step in own if step[0] != ":"]
            class_ = Counter(c for end in ends for c in self._classes[end][:1]).most_common(1)
            if "{c}" in wording and class_:
                ends = [end for end in ends if class_[0][0] in self._classes[end]]
            words = {
                "p": names[0],
                "q": names[-1],
                "c": _spaced(class_[0][0]) if class_ else "thing",
            }
            answers = {"": labels(ends), "?": ("yes",), "!": ()}[mark]
            other = other or ends[0]
            yield wording.format(_called(start), _called(other), **words), answers
        if mark != "!" and self._random.random() < _LACKING and self._classes[start]:
            like = self._random.choice(self._members[self._classes[start][0]])
            if not any(self._followed([like], step) for step in own[:1]) and own[0][0] != ":":
                yield wording.format(_called(like), _called(other), **words), ()

    def retold(
        self, text: str, iris: Sequence[str], route: str
    ) -> Iterator[tuple[str, tuple[str, ...]]]:
        """A question about some resources, if the slice has its answer, and about drawn ones."""
        for start, *others in permutations(iris):
            ends = [start]
            for step in route.split():
                if step[0] == "&":
                    ends = [end for end in ends if {*others} & {*self._followed([end], step[1:])}]
                else:
                    ends = self._followed(ends, step)
            if 0 < len(ends) <= _MOST_ANSWERS and ends != [start]:
                yield text, labels(ends)
                break
        first, wording = route.split()[0], text
        for at, iri in enumerate(sorted(iris, key=lambda iri: not self._followed([iri], first))):
            wording = re.sub(f"(?i){re.escape(_called(iri))}", f"{{{at}}}", wording, count=1)
        is_clear = len(iris) == 1 or self._followed(iris, first)
        if is_clear and wording.count("{") == len(iris):
            drawn = self.questions(wording, route)
            yield from (each for each in drawn if each[1] and each[0].lower() != text.lower())

    def _drawn(self, steps: list[str]) -> tuple[str, str | None, list[str], list[str]] | None:
        """A start, the second thing if there is one, the steps with no "*", and their ends."""
        first = next(step for step in steps if step[0] != ":").partition("|")[0]
        if "*" in first:
            first = self._random.choice([w for w in self._usual if w[0] == first[0]])
        start, other, own = self._random.choice(self._starts[first] or [""]), None, []
        ends = [start]
        for step in steps:
            way = first.translate(_TURNED) if step == "&=" else step.lstrip("&")
            if "*" in way:
                ways = [
                    w for w in self._ends[self._random.choice(ends)] if self._is_usual(w, way[0])
                ]
                way = self._random.choice(ways or [first]) if own else first
            if step[0] == "&":
                others = set(self._followed(ends, way)) - {start}
                other = self._random.choice(sorted(others) or [""])
                ends = [end for end in ends if other in self._followed([end], way)]
            else:
                ends = self._followed(ends, way)
            own.append(way)
            if not 0 < len(ends) <= _MOST_ANSWERS * (1 if len(own) == len(steps) else 5):
                return None
        return (start, other, own, ends) if ends != [start] and _called(start) else None

    def _is_usual(self, way: str, direction: str) -> bool:
        return (
            way[0] == direction
            and len(self._starts[way]) > 60
            and way[1:].isalpha()
            and way[4:] != ""
        )

    def _followed(self, starts: list[str], step: str) -> list[str]:
        if step[0] == ":":
            return [start for start in starts if step[1:] in self._classes[start]]
        spellings = (
            own for name in step[1:].split("|") for own in (name, f"{name}s", name.lower())
        )
        names = [step[0] + name for name in dict.fromkeys(spellings)]
        ends = (end for start in starts for way in names for end in self._ends[start].get(way, ()))
        return list(dict.fromkeys(ends))
