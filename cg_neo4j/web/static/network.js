// Entities and the edges between them. A node leads to its entity, and an edge to its sentence.

import { clipped, counted, fill, h, svg } from "./dom.js";
import { arrange, exit } from "./layout.js";
import { toEntity, toSentence, typeClass } from "./things.js";

/** Square pixels for each node, with its share of the edges, at which all labels stay legible. */
const ROOM = 17_000;
const MOST_NODES = 26;
/** Where there is too much to draw, no entity but the centre has more edges than this. */
const MOST_EDGES = 5;

/** One edge for each pair, from the first claims that fit. */
function chosen(claims, room, centre) {
  const pairs = new Map();
  for (const claim of claims) {
    const pair = JSON.stringify([claim.subject, claim.object].sort());
    if (!pairs.has(pair)) pairs.set(pair, claim);
  }
  const [degrees, drawn] = [new Map(), []];
  for (const claim of pairs.values()) {
    const ends = [claim.subject, claim.object];
    const full =
      pairs.size > room && ends.some((id) => id !== centre && degrees.get(id) >= MOST_EDGES);
    const added = ends.filter((id) => !degrees.has(id)).length;
    if (full || degrees.size + added > room || drawn.length >= room) continue;
    for (const id of ends) degrees.set(id, (degrees.get(id) ?? 0) + 1);
    drawn.push(claim);
  }
  return [[...degrees.keys()], drawn, pairs.size];
}

function edge({ claim, label, from, to, x, y }) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const [start, end] = [exit(from, to, 1), 1 - exit(to, from, 3)];
  const [x2, y2] = [from.x + end * dx, from.y + end * dy];
  const turn = `translate(${x2} ${y2}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`;
  const line = { x1: from.x + start * dx, y1: from.y + start * dy, x2, y2 };
  return svg(
    "a",
    { href: toSentence(claim.sentence), class: claim.typed ? "edge typed" : "edge" },
    svg("title", {}, claim.text),
    svg("line", line),
    svg("path", { d: "M1 0l-9 -4v8z", transform: turn }),
    svg("text", { x, y }, label),
  );
}

const pill = ({ term, label, x, y, width, height }, centre) =>
  svg(
    "a",
    {
      href: toEntity(term.id),
      class: `pill ${typeClass(term.type)}`,
      "aria-current": term.id === centre,
    },
    svg("title", {}, [term.name, term.type].filter(Boolean).join(": ")),
    svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: height / 2 }),
    svg("text", { x, y }, label),
  );

export class Network {
  #element;
  #given = null;
  #drawn = null;

  constructor(element) {
    this.#element = element;
    new ResizeObserver(() => requestAnimationFrame(() => this.#draw())).observe(element);
  }

  /** The `claims` that matter most come first. `centre` is the id of a term that stands out. */
  show(claims, terms, centre = null) {
    this.#given = { claims, terms, centre };
    this.#draw();
  }

  #draw() {
    const frame = [this.#element.clientWidth, this.#element.clientHeight - 20];
    const state = JSON.stringify([frame, this.#given]);
    if (!this.#given || !frame[0] || state === this.#drawn) return;
    this.#drawn = state;
    const { claims, terms, centre } = this.#given;
    if (!claims.length)
      return fill(this.#element, h("p", { class: "quiet none" }, "There is no edge to draw."));
    const room = Math.min(centre ? 15 : MOST_NODES, Math.round((frame[0] * frame[1]) / ROOM));
    const [ids, drawn, total] = chosen(claims, Math.max(room, 4), centre);
    const ruler = document.createElement("canvas").getContext("2d");
    const face = getComputedStyle(this.#element).fontFamily;
    const box = (text, size, padding, height) => {
      const label = clipped(text, frame[0] < 450 ? 18 : 24);
      ruler.font = `${size}px ${face}`;
      return { label, width: ruler.measureText(label).width + padding, height, x: 0, y: 0 };
    };
    const nodes = new Map(
      ids.map((id) => [id, { ...box(terms[id].name, 13, 22, 26), term: terms[id] }]),
    );
    const links = drawn.map((claim) => ({
      ...box(claim.label.replace("the administrative territorial entity", "").trim(), 12, 4, 14),
      claim,
      from: nodes.get(claim.subject),
      to: nodes.get(claim.object),
    }));
    arrange([...nodes.values()], links, frame);
    fill(
      this.#element,
      svg(
        "svg",
        { width: frame[0], height: frame[1], role: "group", "aria-label": "Graph" },
        links.map(edge),
        [...nodes.values()].map((node) => pill(node, centre)),
      ),
      drawn.length < total &&
        h("p", { class: "quiet" }, `The main ${counted(drawn.length, "edge")}`),
    );
  }
}
