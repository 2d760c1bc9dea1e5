// Places labelled boxes and their links within a frame, by seeded simulated annealing.
//
// The costs are in no unit. Each was chosen by eye, in the order of what most harms reading.

const [COVERED, CROSSED, STRETCHED, CROWDED, OFF_CENTRE] = [400, 70, 0.004, 150_000, 25];
const MOVES_A_NODE = 1100;
/** A link is about so much longer than its label. */
const SLACK = 64;

/** How deep two boxes lie in each other, with a margin around them. */
function depth(a, b, margin) {
  const across = (a.width + b.width) / 2 + margin - Math.abs(a.x - b.x);
  const down = (a.height + b.height) / 2 + margin - Math.abs(a.y - b.y);
  return across > 0 && down > 0 ? 1 + Math.min(across, down) / 12 : 0;
}

const side = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

const cross = (p, q) =>
  side(p.from, p.to, q.from) * side(p.from, p.to, q.to) < 0 &&
  side(q.from, q.to, p.from) * side(q.from, q.to, p.to) < 0;

function pierces({ from, to }, box) {
  const [dx, dy, w, h] = [to.x - from.x, to.y - from.y, box.width / 2 + 5, box.height / 2 + 5];
  return (
    Math.abs(box.x - (from.x + to.x) / 2) < w + Math.abs(dx) / 2 &&
    Math.abs(box.y - (from.y + to.y) / 2) < h + Math.abs(dy) / 2 &&
    Math.abs(side(from, to, box)) < w * Math.abs(dy) + h * Math.abs(dx)
  );
}

/** The share of the way to another box at which a line leaves this one. */
export const exit = (box, other, margin = 0) =>
  Math.min(
    (box.width / 2 + margin) / Math.abs(other.x - box.x),
    (box.height / 2 + margin) / Math.abs(other.y - box.y),
    0.5,
  );

/** A link is also its label's box, in the middle of what shows of its line. */
function centre(link) {
  const { from, to } = link;
  const share = (exit(from, to) + 1 - exit(to, from)) / 2;
  link.x = from.x + share * (to.x - from.x);
  link.y = from.y + share * (to.y - from.y);
}

function costOf(node, own, nodes, links, [width, height]) {
  let cost = OFF_CENTRE * own.length * ((node.x / width - 0.5) ** 2 + (node.y / height - 0.5) ** 2);
  for (const other of nodes) {
    if (other === node) continue;
    cost += COVERED * depth(node, other, 12);
    cost += CROWDED / (2500 + ((node.x - other.x) / 1.4) ** 2 + (node.y - other.y) ** 2);
  }
  for (const link of links) {
    if (link.from === node || link.to === node) continue;
    cost += COVERED * (depth(node, link, 4) + pierces(link, node) / 2);
  }
  for (const link of own) {
    const { from, to } = link;
    const length = Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2);
    const shown = length * (1 - exit(from, to) - exit(to, from));
    const label = 2 * length * exit(link, to);
    cost += (COVERED * Math.max(0, Math.abs(link.x - width / 2) + (link.width - width) / 2)) / 12;
    cost += STRETCHED * (shown - label - SLACK) ** 2 + 4 * Math.max(0, label + 36 - shown);
    for (const other of nodes) {
      const passes = other !== from && other !== to && pierces(link, other);
      cost += COVERED * (depth(other, link, 4) + passes / 2);
    }
    for (const other of links) {
      if (other === link) continue;
      cost += COVERED * depth(link, other, 3);
      cost += CROSSED * (cross(link, other) + pierces(link, other) + pierces(other, link));
    }
  }
  return cost;
}

/** Sets `x` and `y` on the nodes and the links, which have a `width` and a `height`. */
export function arrange(nodes, links, frame) {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const within = (value, size, room) =>
    Math.max(size / 2 + 2, Math.min(room - size / 2 - 2, value));
  const owned = nodes.map((node) => links.filter(({ from, to }) => from === node || to === node));
  const put = (at, x, y) => {
    nodes[at].x = within(x, nodes[at].width, frame[0]);
    nodes[at].y = within(y, nodes[at].height, frame[1]);
    owned[at].forEach(centre);
  };
  nodes.forEach((_, at) => put(at, random() * frame[0], random() * frame[1]));
  const moves = MOVES_A_NODE * nodes.length;
  for (let move = 0; move < moves; move++) {
    const [at, left] = [move % nodes.length, 1 - move / moves];
    const { x, y } = nodes[at];
    const before = costOf(nodes[at], owned[at], nodes, links, frame);
    const reach = random() < 0.2 ? Math.max(...frame) : 10 + 240 * left;
    put(at, x + reach * (random() - 0.5), y + reach * (random() - 0.5));
    const worse = costOf(nodes[at], owned[at], nodes, links, frame) - before;
    if (worse > 0 && random() > Math.exp(-worse / (0.2 + 220 * left ** 3))) put(at, x, y);
  }
}
