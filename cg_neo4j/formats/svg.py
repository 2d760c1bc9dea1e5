"""Graphs and keyword trees as SVG.

A drawing has no ids, styles, scripts or links, so any number can stand inline in one page. A page
can restyle it by the classes `concept`, `relation`, `word` and `arc`, and find a node by its
position in the graph, which is its `data-node`.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import accumulate, pairwise
from math import dist

from cg_neo4j.graph import Graph, Kind

Point = tuple[float, float]

_LINE_WIDTH, _MARGIN, _HEIGHT, _LANE, _FONT = 860, 16, 30, 12, 15
_INK, _GREY = "#1c2733", "#5f6b7a"
_PAINT = {"concept": ("#e6f0fb", "#2b6cb0", 3), "relation": ("#fdf0dc", "#b7661a", _HEIGHT // 2)}
# Widths in ems, near enough to Arial's that the padding absorbs the difference.
_EMS = {
    character: width
    for characters, width in (
        ("ijl'’‘|", 0.23),
        (" ftI.,:;!/[]", 0.29),
        ('r()-"“”', 0.35),
        ("cksvxyzJ", 0.5),
        ("mwMW%@—…", 0.88),
    )
    for character in characters
}
_SIZE = re.compile(r'viewBox="0 0 (\d+) (\d+)"')
_NOT_XML = re.compile("[\0-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass
class _Box:
    """A node, or a word between nodes, by its centre."""

    label: str
    kind: str
    node: int | None = None
    x: float = 0.0
    y: float = 0.0
    row: int = 0

    @property
    def half(self) -> float:
        return _width(self.label) / 2 + {"word": 0, "concept": 10, "relation": 13}[self.kind]


@dataclass
class _Run:
    """The level part of an arc, in a lane above a row."""

    row: int
    left: float
    right: float
    crosses_rows: bool
    lane: int = 0


def dumps(graph: Graph) -> str:
    """A sentence with its arcs above it, wrapped to a page; or a graph with no text, in columns."""
    return _sentence(graph) if graph.text else _diagram(graph)


def stack(graphs: Iterable[Graph]) -> str:
    """The drawings of several graphs in one, each below the last."""
    parts, width, height = [], 0, 0
    for graph in graphs:
        drawing = dumps(graph)
        across, down = map(int, _SIZE.findall(drawing)[0])
        parts.append(f'<g transform="translate(0 {height})">\n{drawing}\n</g>')
        width, height = max(width, across), height + down
    return "\n".join([_opening(width, height), *parts, "</svg>"])


def tree(labels: Sequence[str], captions: Sequence[str], parents: Sequence[int | None]) -> str:
    """A forest from the top down. Each node has a caption, and its parent's position or None."""
    boxes = [_Box(label, "concept", node) for node, label in enumerate(labels)]
    for box, caption in zip(boxes, captions, strict=True):
        box.kind = "relation" if caption == "relation" else "concept"
    sizes = [max(2 * b.half, _width(c) * 0.8) + 20 for b, c in zip(boxes, captions, strict=True)]
    for box, (x, depth) in zip(boxes, _spread(parents, sizes), strict=True):
        box.x, box.y = _MARGIN + x, _MARGIN + _HEIGHT / 2 + depth * 88
    parts = []
    for box, caption, parent in zip(boxes, captions, parents, strict=True):
        if parent is not None:
            x, y, top = boxes[parent].x, boxes[parent].y + 36, box.y - _HEIGHT / 2
            points = [(x, y), (x, (y + top) / 2), (box.x, (y + top) / 2), (box.x, top)]
            parts.append(_arc(points, arrow=False))
        parts.append(_text(caption, box.x, box.y + 26, _GREY, size=12))
    right = max((box.x + size / 2 for box, size in zip(boxes, sizes, strict=True)), default=0)
    return _canvas(" ".join(labels), boxes, parts, right, below=18)


def _sentence(graph: Graph) -> str:
    boxes = list(_pieces(graph))
    x, row = float(_MARGIN), 0
    for box in boxes:
        is_mark = box.node is None and box.label[0] in ",.;:!?)”’"
        if x > _MARGIN and x + 2 * box.half > _LINE_WIDTH and not is_mark:
            x, row = _MARGIN, row + 1
        box.x, box.row = x + box.half - 4 * is_mark, row
        x = box.x + box.half + 8
    nodes = {box.node: box for box in boxes}
    right = max((box.x + box.half for box in boxes), default=0)
    ends = [(nodes[source], nodes[target]) for source, target in graph.edges]
    # An arc leaves the upper node downwards, and passes any rows between in the right margin.
    routes, ports = [], _ports(ends)
    for number, (a, b) in enumerate(ends):
        upper, lower = (a, b) if a.row <= b.row else (b, a)
        xs = [ports[number, upper.node], ports[number, lower.node]]
        rows = [lower.row]
        if lower.row - upper.row > 1:
            right += _LANE
            xs, rows = [xs[0], right, xs[1]], [upper.row + 1, lower.row]
        spans = zip(rows, pairwise(xs), strict=True)
        runs = [_Run(at, min(span), max(span), a.row != b.row) for at, span in spans]
        routes.append((upper, lower, xs, runs))
    lanes = _fill_lanes(run for *_, runs in routes for run in runs)
    steps = (_HEIGHT + 18 + _LANE * lanes[at] for at in range(row + 1))
    tops = [bottom - _HEIGHT for bottom in accumulate(steps)]
    for box in boxes:
        box.y = tops[box.row] + _HEIGHT / 2
    arcs = []
    for (source, _), (upper, lower, xs, runs) in zip(ends, routes, strict=True):
        points = [(xs[0], tops[upper.row] + _HEIGHT * (upper.row < lower.row))]
        for run, span in zip(runs, pairwise(xs), strict=True):
            points += [(x, tops[run.row] - 6 - _LANE * run.lane) for x in span]
        points.append((xs[-1], tops[lower.row]))
        arcs.append(_arc(points if source is upper else points[::-1]))
    return _canvas(graph.text, boxes, arcs, right)


def _pieces(graph: Graph) -> Iterator[_Box]:
    done = 0
    for position, node in sorted(enumerate(graph.nodes), key=lambda item: item[1].span):
        yield from (_Box(word, "word") for word in graph.text[done : node.span[0]].split())
        yield _Box(node.label, node.kind.value, position)
        done = node.span[1]
    yield from (_Box(word, "word") for word in graph.text[done:].split())


def _ports(ends: Sequence[tuple[_Box, _Box]]) -> dict[tuple[int, int | None], float]:
    """Where each arc meets each of its nodes, in an order in which one node's arcs do not cross."""
    sides = defaultdict(list)
    for number, pair in enumerate(ends):
        for box, other in (pair, pair[::-1]):
            rightwards = other.x > box.x or abs(other.row - box.row) > 1
            reach = abs(other.x - box.x) + _LINE_WIDTH * abs(other.row - box.row)
            order = (rightwards, -reach if rightwards else reach)
            sides[box.node, other.row > box.row].append((order, number, box))
    ports = {}
    for arcs in sides.values():
        for place, (_, number, box) in enumerate(sorted(arcs, key=lambda arc: arc[:2])):
            step = min(16, (2 * box.half - 14) / len(arcs))
            ports[number, box.node] = box.x + (place - (len(arcs) - 1) / 2) * step
    return ports


def _fill_lanes(runs: Iterable[_Run]) -> defaultdict[int, int]:
    """Put each run above the shorter ones that it overlaps, and count the lanes of each row."""
    skylines: defaultdict[int, dict[int, int]] = defaultdict(dict)
    lanes: defaultdict[int, int] = defaultdict(int)
    for run in sorted(runs, key=lambda run: (run.crosses_rows, run.right - run.left)):
        skyline, cells = skylines[run.row], range(int(run.left / 4), int(run.right / 4) + 1)
        run.lane = 1 + max(skyline.get(cell, 0) for cell in cells)
        skyline.update(dict.fromkeys(cells, run.lane))
        lanes[run.row] = max(lanes[run.row], run.lane)
    return lanes


def _diagram(graph: Graph) -> str:
    """Columns by distance from a root. The graph is bipartite, so each arc joins adjacent ones."""
    boxes = [
        _Box(": ".join(filter(None, (node.label, node.referent))), node.kind.value, position)
        for position, node in enumerate(graph.nodes)
    ]
    arcs: defaultdict[int, list[int]] = defaultdict(list)
    for number, edge in enumerate(graph.edges):
        for end in edge:
            arcs[end].append(number)
    places = _spread(_spanning_forest(graph, arcs), [_HEIGHT + 18] * len(boxes))
    halves: defaultdict[int, float] = defaultdict(float)
    for box, (_, column) in zip(boxes, places, strict=True):
        halves[column] = max(halves[column], box.half)
    lefts = list(accumulate((2 * halves[at] + 52 for at in range(len(halves))), initial=_MARGIN))
    for box, (y, column) in zip(boxes, places, strict=True):
        box.x, box.y, box.row = lefts[column] + halves[column], y + 7, column
    heights, parts = _heights(graph, boxes, arcs), []
    for relation, box in enumerate(boxes):
        for order, number in enumerate(arcs[relation] if box.kind == Kind.RELATION else (), 1):
            source, target = graph.edges[number]
            left, right = sorted((boxes[source], boxes[target]), key=lambda end: end.row)
            y1, y2, x = heights[number, left.node], heights[number, right.node], lefts[right.row]
            points = [(left.x + left.half, y1), (x - 42, y1), (x - 14, y2)]
            points.append((right.x - right.half, y2))
            parts.append(_arc(points if left.node == source else points[::-1]))
            if len(arcs[relation]) > 2:
                at = (x - 12, y2 - 9) if left is box else (x - 46, y1 - 9)
                parts.append(_text(str(order), *at, _GREY, size=11))
    right_edge = max((box.x + box.half for box in boxes), default=0)
    return _canvas(", ".join(box.label for box in boxes), boxes, parts, right_edge)


def _heights(
    graph: Graph, boxes: Sequence[_Box], arcs: defaultdict[int, list[int]]
) -> dict[tuple[int, int | None], float]:
    """Where each arc meets the side of each of its nodes, so that no two share a point."""
    heights = {}
    for node, box in enumerate(boxes):
        others = {number: boxes[sum(graph.edges[number]) - node] for number in arcs[node]}
        for column in (box.row - 1, box.row + 1):
            side = sorted((other.y, at) for at, other in others.items() if other.row == column)
            for place, (_, number) in enumerate(side):
                step = min(9, 24 / len(side))
                heights[number, box.node] = box.y + (place - (len(side) - 1) / 2) * step
    return heights


def _spanning_forest(graph: Graph, arcs: defaultdict[int, list[int]]) -> list[int | None]:
    """Each node's parent in a breadth-first walk, from roots that no arc points to if possible."""
    targets = {target for _, target in graph.edges}
    parents: dict[int, int | None] = {}
    for root in sorted(range(len(graph.nodes)), key=lambda at: (at in targets, -len(arcs[at]))):
        if root not in parents:
            parents[root], queue = None, [root]
            for node in queue:
                for other in (sum(graph.edges[number]) - node for number in arcs[node]):
                    if other not in parents:
                        parents[other] = node
                        queue.append(other)
    return [parents[node] for node in range(len(graph.nodes))]


def _spread(parents: Sequence[int | None], sizes: Sequence[float]) -> list[tuple[float, int]]:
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


def _canvas(name: str, boxes: list[_Box], parts: list[str], right: float, below: int = 0) -> str:
    width = round(right + _MARGIN)
    height = round(max((box.y for box in boxes), default=0) + _HEIGHT / 2 + below + _MARGIN)
    opening = _opening(width, height, f' role="img" aria-label="{_escaped(name)}"')
    return "\n".join([opening, *parts, *map(_shape, boxes), "</svg>"])


def _opening(width: int, height: int, attributes: str = "") -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="cgneo" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-size="{_FONT}" text-anchor="middle" '
        f"font-family=\"Arial, Helvetica, 'Liberation Sans', sans-serif\"{attributes}>\n"
        f'<rect class="paper" width="{width}" height="{height}" rx="6" fill="#fff"/>'
    )


def _shape(box: _Box) -> str:
    if box.node is None:
        return f'<g class="word">{_text(box.label, box.x, box.y, _GREY)}</g>'
    fill, stroke, radius = _PAINT[box.kind]
    return (
        f'<g class="{box.kind}" data-node="{box.node}"><rect x="{box.x - box.half:.1f}" '
        f'y="{box.y - _HEIGHT / 2:.1f}" width="{2 * box.half:.1f}" height="{_HEIGHT}" '
        f'rx="{radius}" fill="{fill}" stroke="{stroke}" stroke-width="1.2"/>'
        f"{_text(box.label, box.x, box.y, _INK)}</g>"
    )


def _text(text: str, x: float, y: float, fill: str, size: int = _FONT) -> str:
    sized = f' font-size="{size}"' * (size != _FONT)
    return f'<text x="{x:.1f}" y="{y + size / 3:.1f}" fill="{fill}"{sized}>{_escaped(text)}</text>'


def _arc(points: Sequence[Point], arrow: bool = True) -> str:
    """A line through the points with rounded corners, and a head at the last."""
    path = f"M{_pair(points[0])}"
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        enter, leave = (
            _towards(corner, end, min(9, dist(corner, end) / 2)) for end in (before, after)
        )
        path += f"L{_pair(enter)}Q{_pair(corner)} {_pair(leave)}"
    (x, y), (u, v) = points[-1], _towards(points[-1], points[-2], 7)
    path += f"L{_pair((u, v) if arrow else (x, y))}"
    across, down = (y - v) / 2, (u - x) / 2
    corners = " ".join(map(_pair, [(x, y), (u + across, v + down), (u - across, v - down)]))
    head = f'<polygon points="{corners}" fill="{_GREY}"/>' * arrow
    line = f'<path d="{path}" fill="none" stroke="{_GREY}" stroke-width="1.3"/>'
    return f'<g class="arc">{line}{head}</g>'


def _towards(start: Point, end: Point, length: float) -> Point:
    share = length / (dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _pair(point: Point) -> str:
    return f"{point[0]:.1f},{point[1]:.1f}"


def _width(text: str) -> float:
    return _FONT * sum(map(_em, " ".join(text.split())))


def _em(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF":
        return 1.1
    if unicodedata.combining(character):
        return 0.0
    return _EMS.get(character, 0.71 if character.isupper() else 0.56)


def _escaped(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", " ".join(text.split())))
