"""Placing a bipartite graph's boxes in columns, so that each arc joins adjacent ones."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from cg_neo4j.formats.svg.shapes import LINE_WIDTH, Box, Point
from cg_neo4j.graph import Edge

_COLUMN_GAP, _ROW_GAP, _PART_GAP = 48, 20, 32


class ArcLine(NamedTuple):
    """An arc's line. It has a `number` if its relation has more than two."""

    points: list[Point]
    number: int | None
    number_at: Point


class Sheet:
    """Each connected part has columns by distance from a root. The parts flow like words."""

    def __init__(self, boxes: list[Box], edges: list[Edge]):
        self._boxes, self._edges = boxes, edges
        self._arcs: defaultdict[int, list[int]] = defaultdict(list)
        for number, edge in enumerate(edges):
            for end in edge:
                self._arcs[end].append(number)
        self.width = self.height = x = y = 0.0
        # A concept with no arc is there for contexts to refer to, so it stands above them.
        lone = {at for at, box in enumerate(boxes) if not (self._arcs[at] or box.size)}
        was_lone = False
        for parents in sorted(self._trees(), key=lambda tree: (min(tree) not in lone, min(tree))):
            own = [boxes[at] for at in parents]
            across, down = _columns(own, list(parents.values()))
            if x and (x + across > LINE_WIDTH or was_lone != (min(parents) in lone)):
                x, y = 0.0, self.height + _PART_GAP
            was_lone = min(parents) in lone
            for box in own:
                box.x, box.y = box.x + x, box.y + y
            self.width, self.height = max(self.width, x + across), max(self.height, y + down)
            x += across + _PART_GAP

    def _beside(self, node: int) -> list[int]:
        return [sum(self._edges[number]) - node for number in self._arcs[node]]

    def _trees(self) -> Iterator[dict[int, int | None]]:
        """Breadth-first walks, from roots that no arc points to if possible.

        Each gives its nodes, and for each the place of its parent among them.
        """
        targets, seen = {target for _, target in self._edges}, set[int]()
        by_rank = sorted(
            range(len(self._boxes)), key=lambda at: (at in targets, -len(self._arcs[at]))
        )
        for root in (at for at in by_rank if at not in seen):
            parents = self._walk(root)
            # Where there is room, an event's first role stands before it, as a subject does.
            is_flat = not any(self._boxes[at].size for at in parents)
            if is_flat and self._boxes[root].kind == "concept" and len(self._arcs[root]) > 1:
                first = self._beside(self._beside(root)[0])[-1]
                parents = self._walk(first) if len(self._arcs[first]) == 1 else parents
            seen.update(parents)
            yield parents

    def _walk(self, root: int) -> dict[int, int | None]:
        parents: dict[int, int | None] = {root: None}
        queue = [root]
        for place, node in enumerate(queue):
            for other in self._beside(node):
                if other not in parents:
                    parents[other] = place
                    queue.append(other)
        return parents

    def place(self, left: float, top: float) -> Iterator[ArcLine]:
        """Move the boxes so that the sheet starts at this corner, and route the arcs."""
        boxes = self._boxes
        for box in boxes:
            box.x, box.y = box.x + left, box.y + top
        heights = self._heights()
        for relation, box in enumerate(boxes):
            own = self._arcs[relation] if box.kind == "relation" else []
            for order, number in enumerate(own, 1):
                source, target = self._edges[number]
                a, b = sorted((source, target), key=lambda end: boxes[end].row)
                y1, y2, x = heights[number, a], heights[number, b], boxes[b].x - boxes[b].half
                points = [(boxes[a].x + boxes[a].half, y1), (x - 38, y1), (x - 12, y2), (x, y2)]
                at = (x - 12, y2 - 9) if a == relation else (x - 42, y1 - 9)
                yield ArcLine(points if a == source else points[::-1], order * (len(own) > 2), at)

    def _heights(self) -> dict[tuple[int, int], float]:
        """Where each arc meets the side of each of its nodes, so that no two share a point."""
        heights = {}
        for node, box in enumerate(self._boxes):
            others = zip(self._arcs[node], self._beside(node), strict=True)
            ends = [(self._boxes[other], number) for number, other in others]
            for column in (box.row - 1, box.row + 1):
                side = sorted((other.y, number) for other, number in ends if other.row == column)
                for place, (_, number) in enumerate(side):
                    step = min(9, 24 / len(side))
                    heights[number, node] = box.y + (place - (len(side) - 1) / 2) * step
        return heights


def _columns(boxes: Sequence[Box], parents: Sequence[int | None]) -> Point:
    """Place a tree from left to right, from the origin, and give its size."""
    places = spread(parents, [box.height + _ROW_GAP for box in boxes])
    widths: defaultdict[int, float] = defaultdict(float)
    for box, (_, column) in zip(boxes, places, strict=True):
        widths[column] = max(widths[column], 2 * box.half)
    lefts = [0.0, *accumulate(widths[at] + _COLUMN_GAP for at in range(len(widths)))]
    for box, (y, column) in zip(boxes, places, strict=True):
        box.x, box.y, box.row = lefts[column] + box.half, y - _ROW_GAP / 2, column
    return lefts[-1] - _COLUMN_GAP, 2 * places[0][0] - _ROW_GAP


def spread(parents: Sequence[int | None], sizes: Sequence[float]) -> list[tuple[float, int]]:
    """Each node's centre across a forest, amid its descendants, and its depth."""
    children = defaultdict(list)
    for node, parent in enumerate(parents):
        children[parent].append(node)
    order: list[int | None] = [None]
    for member in order:
        order += children[member]
    room: dict[int | None, float] = {}
    for member in reversed(order):
        own = 0 if member is None else sizes[member]
        room[member] = max(own, sum(room[child] for child in children[member]))
    places: dict[int | None, tuple[float, int]] = {None: (room[None] / 2, -1)}
    for member in order:
        centre, depth = places[member]
        edge = centre - sum(room[child] for child in children[member]) / 2
        for child in children[member]:
            places[child] = edge + room[child] / 2, depth + 1
            edge += room[child]
    return [places[node] for node in range(len(parents))]
