// Draws a sketch over its words. Words keep their places while their kinds change, so that a
// second click finds the same word under the pointer.

import { classes, fill, svg } from "./dom.js";
import { nodeAt } from "./sketch.js";

// Below these probabilities, a word's kind and an edge are marked as doubtful.
const [SURE_KIND, SURE_EDGE] = [0.9, 0.75];
const [HEIGHT, PAD, GAP, LANE, MARGIN] = [34, 7, 19, 14, 10];

export class Drawing {
  #sketch = null;
  #marks = {};
  #layout = null;

  constructor(element) {
    this.element = element;
    new ResizeObserver(() => {
      if (this.#sketch && element.clientWidth && element.clientWidth !== this.#layout?.width) {
        requestAnimationFrame(() => this.show(this.#sketch, this.#marks));
      }
    }).observe(element);
  }

  /** `marks` may have the `selected` tokens, a `lit` node or edge, and the tokens still `waiting`. */
  show(sketch, marks = {}) {
    [this.#sketch, this.#marks] = [sketch, marks];
    const width = this.element.clientWidth;
    if (!width) return;
    if (this.#layout?.tokens !== sketch.tokens || this.#layout.width !== width) {
      const font = getComputedStyle(this.element);
      const places = placed(sketch, `${font.fontSize} ${font.fontFamily}`, width);
      this.#layout = { tokens: sketch.tokens, width, places, lanes: [] };
    }
    fill(this.element, picture(sketch, marks, this.#layout, this.element.matches(".editable")));
  }
}

function placed(sketch, font, width) {
  const ruler = Object.assign(document.createElement("canvas").getContext("2d"), { font });
  const sizes = sketch.tokens.map((token) => ruler.measureText(token.text).width);
  const limit = width - 4 * LANE;
  let [x, row] = [MARGIN, 0];
  return sketch.tokens.map((token, at) => {
    const node = nodeAt(sketch, at);
    const together = node?.first === at ? sizes.slice(at, node.last + 1) : [sizes[at]];
    const needed = together.reduce((sum, size) => sum + size + GAP, -GAP);
    const closes = /^[,.;:!?)”’]/.test(token.text) && !token.is_word;
    if (x > MARGIN && !closes && x + (needed < limit / 2 ? needed : sizes[at]) > limit)
      [x, row] = [MARGIN, row + 1];
    const left = x - (closes ? 5 : 0);
    x = left + sizes[at] + GAP;
    return { left: left - PAD, right: left + sizes[at] + PAD, row };
  });
}

/** A node's box in each row that it reaches, the widest first. */
function boxesOf(node, places) {
  const rows = new Map();
  for (const place of places.slice(node.first, node.last + 1)) {
    rows.set(place.row, { ...(rows.get(place.row) ?? place), right: place.right });
  }
  return [...rows.values()].sort((a, b) => b.right - b.left - (a.right - a.left));
}

const middle = (box) => (box.left + box.right) / 2;

/** Each edge's way: the xs at which it goes up or down, and its level runs between those. */
function routed(edges, boxes, margin) {
  const routes = edges.map((edge) => {
    const ends = [boxes.get(edge.from)[0], boxes.get(edge.to)[0]];
    const reversed = ends[0].row > ends[1].row;
    return { edge, reversed, ends: reversed ? ends.reverse() : ends, xs: [] };
  });
  for (const [box] of boxes.values()) {
    for (const downward of [false, true]) {
      const ports = routes.flatMap((route) => {
        const end = route.ends.indexOf(box);
        const other = route.ends[1 - end];
        if (end < 0 || other.row > box.row !== downward) return [];
        // Far ends take the inner ports, so that one node's arcs nest and do not cross.
        const rows = Math.abs(other.row - box.row);
        const offset = rows > 1 ? Infinity : middle(other) - middle(box);
        return {
          route,
          end,
          order: (offset > 0 ? 1 : -1) / (1 + Math.min(Math.abs(offset), 5e3) + 1e4 * rows),
        };
      });
      ports
        .sort((a, b) => a.order - b.order)
        .forEach(({ route, end }, at) => {
          const step = Math.min(15, (box.right - box.left - 10) / ports.length);
          route.xs[end] = middle(box) + (at - (ports.length - 1) / 2) * step;
        });
    }
  }
  for (const route of routes) {
    const [upper, lower] = route.ends;
    const skipsRows = lower.row - upper.row > 1;
    if (skipsRows) route.xs.splice(1, 0, (margin += 9));
    route.runs = (skipsRows ? [upper.row + 1, lower.row] : [lower.row]).map((row, at) => {
      const [left, right] = route.xs.slice(at, at + 2).sort((a, b) => a - b);
      return { row, left, right, rank: right - left + (upper.row === lower.row ? 0 : 1e5) };
    });
  }
  const laid = [];
  for (const run of routes.flatMap((route) => route.runs).sort((a, b) => a.rank - b.rank)) {
    const under = laid.filter(
      (o) => o.row === run.row && o.left < run.right + 4 && run.left < o.right + 4,
    );
    run.lane = 1 + Math.max(0, ...under.map((other) => other.lane));
    laid.push(run);
  }
  return { routes, runs: laid, margin };
}

function picture(sketch, marks, { places, lanes, width }, editable) {
  const boxes = new Map(sketch.nodes.map((node) => [node.first, boxesOf(node, places)]));
  const { routes, runs, margin } = routed(
    sketch.edges,
    boxes,
    Math.max(0, ...places.map((p) => p.right)),
  );
  const tops = [];
  let y = 0;
  for (let row = 0; row <= (places.at(-1)?.row ?? 0); row++) {
    const needed = runs.filter((run) => run.row === row).map((run) => run.lane);
    lanes[row] = Math.max(lanes[row] ?? 2, ...needed);
    tops[row] = y + 22 + LANE * lanes[row];
    y = tops[row] + HEIGHT + (sketch.tree ? 16 : 0);
  }
  const arcs = routes.map(({ edge, reversed, ends: [upper, lower], xs, runs }) => {
    const points = [
      [xs[0], tops[upper.row] + (upper.row < lower.row ? HEIGHT : 0)],
      ...runs.flatMap((run, at) =>
        xs.slice(at, at + 2).map((x) => [x, tops[run.row] - 7 - LANE * run.lane]),
      ),
      [xs.at(-1), tops[lower.row]],
    ];
    return arc(edge, reversed ? points.reverse() : points, marks.lit === edge);
  });
  const frame = (box, rx) =>
    svg("rect", { x: box.left, y: tops[box.row], width: box.right - box.left, height: HEIGHT, rx });
  const marked = (name, node) => ({
    class: classes(name, node.kind, marks.lit === node && "lit"),
    "data-node": node.first,
  });
  const nodes = sketch.nodes.map((node) => {
    const own = boxes.get(node.first);
    const caption = { x: middle(own[0]), y: tops[own[0].row] + HEIGHT + 15 };
    const frames = own.map((box) => frame(box, node.kind === "relation" ? 15 : 5));
    return svg("g", marked("node", node), frames, sketch.tree && svg("text", caption, node.kind));
  });
  const handles = sketch.nodes.map((node) => {
    const [box] = boxes.get(node.first);
    const at = { cx: middle(box), cy: tops[box.row] + HEIGHT };
    const dots = [
      svg("circle", { ...at, cy: at.cy + 3, r: 10, class: "reach" }),
      svg("circle", { ...at, r: 3.5, class: "dot" }),
    ];
    return svg("g", marked("handle", node), dots);
  });
  const tokens = sketch.tokens.map(({ text }, at) => {
    const [place, sure] = [places[at], sketch.sure[at]];
    const [centre, selected] = [tops[place.row] + HEIGHT / 2, marks.selected?.includes(at)];
    const underline = {
      x1: place.left + PAD,
      x2: place.right - PAD,
      y1: centre + 11,
      y2: centre + 11,
    };
    return svg(
      "g",
      {
        class: classes(
          "token",
          nodeAt(sketch, at) && "kept",
          selected && "selected",
          at >= marks.waiting && "waiting",
        ),
        "data-token": at,
      },
      frame(place, 7),
      svg("text", { x: middle(place), y: centre }, text),
      sure < SURE_KIND && [
        svg("line", { ...underline, class: "doubt" }),
        svg("title", {}, `Probability ${sure.toFixed(2)}`),
      ],
    );
  });
  const size = {
    width: Math.max(width - 1, margin + 4),
    height: y + 26,
    role: "img",
    "aria-label": sketch.text,
  };
  return svg("svg", size, arcs, nodes, tokens, editable && handles);
}

function arc(edge, points, lit) {
  const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  const towards = (a, b, length) =>
    a.map((value, axis) => value + ((b[axis] - value) * length) / (distance(a, b) || 1));
  let d = `M${points[0]}`;
  for (let at = 1; at < points.length - 1; at++) {
    const corner = points[at];
    const [enter, leave] = [points[at - 1], points[at + 1]].map((end) =>
      towards(corner, end, Math.min(10, distance(corner, end) / 2)),
    );
    d += `L${enter}Q${corner} ${leave}`;
  }
  const [tip, [x, y]] = [points.at(-1), towards(points.at(-1), points.at(-2), 8)];
  d += `L${x},${y}`;
  return svg(
    "g",
    {
      class: classes("arc", edge.p < SURE_EDGE && "doubtful", lit && "lit"),
      "data-from": edge.from,
      "data-to": edge.to,
    },
    svg("path", { d, class: "reach" }),
    svg("path", { d, class: "line" }),
    svg("polygon", { points: `${tip} ${x - 4},${y} ${x + 4},${y}`, class: "head" }),
    edge.p < 1 && svg("title", {}, `Probability ${edge.p.toFixed(2)}`),
  );
}
