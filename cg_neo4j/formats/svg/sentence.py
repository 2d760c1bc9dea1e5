"""A sentence's graph, drawn on its words and wrapped to a page."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from cg_neo4j.formats.svg.shapes import HEIGHT, LINE_WIDTH, MARGIN, Box, canvas, line
from cg_neo4j.graph import Graph

_LANE = 12


@dataclass
class _Level:
    """The level part of an arc, in a lane above a row."""

    row: int
    left: float
    right: float
    crosses_rows: bool
    lane: int = 0


def sentence(graph: Graph) -> str:
    boxes = list(_pieces(graph))
    x, row = float(MARGIN), 0
    for box in boxes:
        is_mark = box.node is None and box.label[0] in ",.;:!?)”’"
        if x > MARGIN and x + 2 * box.half > LINE_WIDTH and not is_mark:
            x, row = MARGIN, row + 1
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
        runs = [_Level(at, min(span), max(span), a.row != b.row) for at, span in spans]
        routes.append((upper, lower, xs, runs))
    lanes = _fill_lanes(run for *_, runs in routes for run in runs)
    steps = (HEIGHT + 18 + _LANE * lanes[at] for at in range(row + 1))
    tops = [bottom - HEIGHT for bottom in accumulate(steps)]
    for box in boxes:
        box.y = tops[box.row] + HEIGHT / 2
    arcs = []
    for (source, _), (upper, lower, xs, runs) in zip(ends, routes, strict=True):
        points = [(xs[0], tops[upper.row] + HEIGHT * (upper.row < lower.row))]
        for run, span in zip(runs, pairwise(xs), strict=True):
            points += [(x, tops[run.row] - 6 - _LANE * run.lane) for x in span]
        points.append((xs[-1], tops[lower.row]))
        arcs.append(line(points if source is upper else points[::-1]))
    return canvas(graph.text, boxes, arcs, right)


def _pieces(graph: Graph) -> Iterator[Box]:
    done = 0
    for position, node in sorted(enumerate(graph.nodes), key=lambda item: item[1].span):
        yield from (Box(word, "word") for word in graph.text[done : node.span[0]].split())
        yield Box(node.label, node.kind.value, position)
        done = node.span[1]
    yield from (Box(word, "word") for word in graph.text[done:].split())


def _ports(ends: Sequence[tuple[Box, Box]]) -> dict[tuple[int, int | None], float]:
    """Where each arc meets each of its nodes, in an order in which one node's arcs do not cross."""
    sides = defaultdict(list)
    for number, pair in enumerate(ends):
        for box, other in (pair, pair[::-1]):
            rightwards = other.x > box.x or abs(other.row - box.row) > 1
            reach = abs(other.x - box.x) + LINE_WIDTH * abs(other.row - box.row)
            order = (rightwards, -reach if rightwards else reach)
            sides[box.node, other.row > box.row].append((order, number, box))
    ports = {}
    for arcs in sides.values():
        for place, (_, number, box) in enumerate(sorted(arcs, key=lambda arc: arc[:2])):
            step = min(16, (2 * box.half - 14) / len(arcs))
            ports[number, box.node] = box.x + (place - (len(arcs) - 1) / 2) * step
    return ports


def _fill_lanes(runs: Iterable[_Level]) -> defaultdict[int, int]:
    """Put each run above the shorter ones that it overlaps, and count the lanes of each row."""
    skylines: defaultdict[int, dict[int, int]] = defaultdict(dict)
    lanes: defaultdict[int, int] = defaultdict(int)
    for run in sorted(runs, key=lambda run: (run.crosses_rows, run.right - run.left)):
        skyline, cells = skylines[run.row], range(int(run.left / 4), int(run.right / 4) + 1)
        run.lane = 1 + max(skyline.get(cell, 0) for cell in cells)
        skyline.update(dict.fromkeys(cells, run.lane))
        lanes[run.row] = max(lanes[run.row], run.lane)
    return lanes
