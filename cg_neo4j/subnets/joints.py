"""What the default learner knows about a possible root and a possible edge."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from cg_neo4j.graph.subnet import Form, Span
from cg_neo4j.subnets.features import QueryFeatures
from cg_neo4j.text.tokens import ARTICLES

_CONJUNCTIONS = frozenset({"and", "or", "&", "/", "vs", "vs.", "versus", ","})


class TreeFeatures:
    """The features of the roots and edges that one choice of keywords allows."""

    def __init__(self, description: QueryFeatures, spans: Sequence[Span], forms: Sequence[Form]):
        words, tags, shapes = description.words, description.tags, description.shapes
        self.style, self.count = description.style, len(spans)
        self.forms = "".join(form.value[0] for form in forms)
        self.heads = [words[end - 1] for _, end in spans]
        self.tags = [tags[end - 1] for _, end in spans]
        self.kinds = [
            form + shapes[start][0] * (start > 0)
            for form, (start, _) in zip(self.forms, spans, strict=True)
        ]
        self.syntax = description.syntax
        self.tops = [self.syntax.top(span) for span in spans]
        self.senses = [description.sense(span) for span in spans]
        self.sizes = [min(end - start, 3) for start, end in spans]
        bounds = [0, *(bound for span in spans for bound in span), len(description.query)]
        stretches = [words[a:b] for a, b in zip(bounds[::2], bounds[1::2], strict=True)]
        # gaps[i] stands before keyword i, and so gaps[i + 1] after it.
        self.gaps = [" ".join([w for w in gap if w not in ARTICLES][-2:]) for gap in stretches]
        self.gaps[0], self.gaps[-1] = f"^{self.gaps[0]}", f"{self.gaps[-1]}$"
        self.links = "".join(
            "_" if not gap else "&" if gap in _CONJUNCTIONS or gap == ", and" else "-"
            for gap in self.gaps[:-1]
        )
        # A run is keywords with nothing between them, and a group is runs that are coordinated.
        self.runs = list(accumulate(link != "_" for link in self.links))
        self.groups = list(accumulate(link == "-" for link in self.links))
        self.places = [a + b for a, b in pairwise(self.links + "-")]

    def root(self, node: int) -> list[str]:
        kind, kinds = self.kinds[node], self.kinds
        rank = f"{min(kinds[:node].count(kind), 2)} {min(kinds[node + 1 :].count(kind), 2)}"
        sense, rivals = self.senses[node], {*self.senses[:node], *self.senses[node + 1 :]}
        return [
            *(f"root-against {sense} {rival}" for rival in sorted(rivals)),
            f"root-sense {sense} {self.forms[node]} {min(node, 1)}",
            f"root-part {self.syntax.dependencies[self.tops[node]]} {kind}",
            "root",
            f"root-rank {kind} {rank}",
            f"root-rivals {kind} {sorted(set(kinds[:node]))} {sorted(set(kinds[node + 1 :]))}",
            f"root-place {min(node, 3)} {min(self.count - node, 3)} {self.style}",
            f"root-run {self.places[node]} {kind} {self.tags[node]}",
            f"root-size {self.sizes[node]} {kind}",
            f"root-head {self.heads[node]}",
            f"root-before {self.gaps[node]}",
            f"root-after {self.gaps[node + 1]}",
            f"root-forms {self.forms[:node]} {self.forms[node:]}",
        ]

    def edge(self, parent: int, child: int, root: int) -> list[str]:
        low, high = sorted((parent, child))
        side = "L" if child < parent else "R"
        step = f"{side}{min(high - low, 3)}"
        if root == parent:
            seen = "root"
        elif low < root < high:
            seen = "across"
        else:
            seen = "outward" if abs(child - root) > abs(parent - root) else "inward"
        forms, places, gaps = self.forms, self.places, self.gaps
        pair = forms[parent] + forms[child]
        runs = min(self.runs[high] - self.runs[low], 3)
        groups = min(self.groups[high] - self.groups[low], 3)
        path = "".join(self.links[at] + forms[at] for at in range(low + 1, min(high, low + 4)))
        path += self.links[high]
        with_root = " ".join(str(self.runs[at] == self.runs[root]) for at in (parent, child))
        features = [
            f"step {step} {seen} {self.style}",
            f"forms {pair} {step} {seen}",
            f"kinds {self.kinds[parent]} {self.kinds[child]} {seen == 'root'}",
            f"tag-pair {self.tags[parent]} {self.tags[child]} {side} {runs > 0}",
            f"runs {runs} {groups} {side} {seen}",
            f"places {places[parent]} {places[child]} {side} {min(runs, 2)} {seen}",
            f"root-runs {with_root} {side} {seen} {places[parent]}",
            f"path {path} {side} {seen}",
            f"path-forms {path} {side} {pair}",
            f"parent-head {self.heads[parent]} {side}",
            f"child-head {self.heads[child]} {seen == 'root'}",
            f"gap-before {gaps[high]} {step} {seen}",
            f"gap-after {gaps[low + 1]} {step} {seen}",
            f"gap-earlier {gaps[low]} {step} {seen}",
            f"gap-later {gaps[high + 1]} {step} {seen}",
            f"child-gap {gaps[child]} {forms[child]} {seen}",
            f"parent-gap {gaps[parent]} {forms[parent]} {seen}",
            f"senses {self.senses[parent]} {self.senses[child]} {step}",
            f"child-sense {self.senses[child]} {pair} {seen}",
            *self._arcs(parent, child, seen),
        ]
        if self.count <= 6:
            features += [
                f"whole-links {self.links} {parent} {child} {root}",
                f"whole-forms {forms} {parent} {child} {root}",
            ]
        return features

    def _arcs(self, parent: int, child: int, seen: str) -> list[str]:
        """The path between two keywords in the reader's tree, and the keywords that it passes."""
        ends, named = (self.tops[parent], self.tops[child]), self.syntax.dependencies
        up, down = self.syntax.path(*ends)
        passed = min(len({*up, *down}.intersection(self.tops).difference(ends)), 2)
        ups, downs = (" ".join(named[at] for at in part[:-1][:3]) for part in (up, down))
        return [
            f"arcs {ups} / {downs} {seen == 'root'}",
            f"passed {passed} {min(len(up), 3)} {min(len(down), 3)} {seen}",
            f"child-part {named[ends[1]]} {passed} {len(up) == 1} {seen}",
        ]
