// A drawing while it is edited. Every edit gives a new sketch, and none can make an invalid edge.
//
// A node covers the tokens `first` to `last`, and is known by `first`. In a `tree`, a query's
// subnet, an edge leads from a keyword to one that hangs from it. `sure` and an edge's `p` are
// the learner's probabilities, and 1 for what the teacher has drawn.

import { stretch } from "./dom.js";

export const kindsOf = (sketch) =>
  sketch.tree ? ["unit", "class", "relation", "system"] : ["concept", "relation"];

export const nodeAt = (sketch, token) =>
  sketch.nodes.find((node) => node.first <= token && token <= node.last);

export function fromRecord(record) {
  const { text, tokens } = record;
  const tree = !record.edges;
  const nodes = record.nodes.map((node) => ({
    kind: node.kind ?? node.form,
    first: tokens.findIndex((token) => token.end > node.start),
    last: tokens.findLastIndex((token) => token.start < node.end),
  }));
  const pairs = record.edges ?? record.nodes.map((node, at) => [node.parent, at]);
  const edges = pairs.flatMap(([from, to], at) =>
    from === null
      ? []
      : { from: nodes[from].first, to: nodes[to].first, p: record.edge_probabilities?.[at] ?? 1 },
  );
  const sure = record.token_probabilities ?? tokens.map(() => 1);
  return tidy({ text, tokens, tree, nodes, edges, sure });
}

export function toRecord({ text, tokens, tree, nodes, edges }) {
  const position = (first) => nodes.findIndex((node) => node.first === first);
  const placed = nodes.map(({ kind, first, last }) => {
    const [start, end] = [tokens[first].start, tokens[last].end];
    const parent = edges.find((edge) => edge.to === first);
    const role = tree ? { form: kind, parent: parent ? position(parent.from) : null } : { kind };
    return { label: stretch(text, start, end), start, end, ...role };
  });
  if (tree) return { text, nodes: placed };
  return {
    text,
    nodes: placed,
    edges: edges.map(({ from, to }) => [position(from), position(to)]),
  };
}

/** A word's next kind. In a graph it joins a neighbour of that kind, as it nearly always should. */
export function cycle(sketch, token, times) {
  const node = nodeAt(sketch, token);
  const kinds = [...kindsOf(sketch), null];
  const kind = kinds[(kinds.indexOf(node?.kind ?? null) + times) % kinds.length];
  return setKind(sketch, token, token, kind);
}

export function setKind(sketch, first, last, kind) {
  const node = nodeAt(sketch, first);
  if (first === last && kind === (node?.kind ?? null)) return sketch;
  if (sketch.tree) {
    const whole = kind && node && first === last;
    return whole ? cover(sketch, node.first, node.last, kind) : cover(sketch, first, last, kind);
  }
  const [left, right] = [nodeAt(sketch, first - 1), nodeAt(sketch, last + 1)];
  const from = kind && left?.kind === kind ? left.first : first;
  return cover(sketch, from, kind && right?.kind === kind ? right.last : last, kind);
}

/** Make some tokens exactly one phrase, of the kind that most of them have. */
export function join(sketch, first, last) {
  const size = (kind) =>
    sketch.tokens.filter((_, at) => first <= at && at <= last && nodeAt(sketch, at)?.kind === kind)
      .length;
  const kind = kindsOf(sketch).reduce((best, other) => (size(other) > size(best) ? other : best));
  return cover(sketch, first, last, kind);
}

export function toggleEdge(sketch, from, to) {
  const others = sketch.edges.filter((edge) => edge.from !== from || edge.to !== to);
  if (others.length < sketch.edges.length) return { ...sketch, edges: others };
  if (from === to) return sketch;
  const added = { from, to, p: 1 };
  if (!sketch.tree) {
    if (nodeAt(sketch, from).kind === nodeAt(sketch, to).kind) {
      throw new Error("An arrow joins a concept and a relation.");
    }
    return { ...sketch, edges: [...others, added] };
  }
  // A keyword that gains its own ancestor as a child takes that one's place in the tree.
  const rises = leadsTo(others, to, from);
  const edges = others
    .filter((edge) => (rises ? edge.to !== from : edge.to !== to))
    .map((edge) => (edge.to === to ? { ...edge, to: from } : edge));
  return { ...sketch, edges: [...edges, added] };
}

function leadsTo(edges, ancestor, node) {
  const above = edges.find((edge) => edge.to === node);
  return node === ancestor || (Boolean(above) && leadsTo(edges, ancestor, above.from));
}

/** Give tokens one node, or with no kind none. The nodes that they lay in keep their other words. */
function cover(sketch, first, last, kind) {
  const made = kind && { kind, first, last };
  const heirs = new Map();
  const nodes = made ? [made] : [];
  for (const node of sketch.nodes) {
    const touched = node.first <= last && first <= node.last;
    const rest = touched
      ? [
          { ...node, last: first - 1 },
          { ...node, first: last + 1 },
        ].flatMap((part) => trimmed(sketch, part))
      : [node];
    nodes.push(...rest);
    heirs.set(node.first, { node, rest, touched });
  }
  const sure = sketch.sure.map((p, at) => (first <= at && at <= last ? 1 : p));
  const next = tidy({ ...sketch, nodes, sure, edges: [] });
  return tidy({
    ...next,
    edges: (sketch.tree ? treeEdges : graphEdges)(sketch, next, heirs, made),
  });
}

/** A remainder without the articles and marks at its ends, if anything else is left. */
function trimmed({ tokens }, { kind, first, last }) {
  while (first <= last && !tokens[first].is_word) first++;
  while (first <= last && !tokens[last].is_word) last--;
  return first <= last ? [{ kind, first, last }] : [];
}

function graphEdges(before, after, heirs, made) {
  const ends = (first, side) => {
    const { node, rest, touched } = heirs.get(first);
    if (!touched || !made) return rest;
    if (made.kind === node.kind) return [...rest, made];
    // Where another kind cuts a phrase in two, arrows arrive at its left and leave from its right.
    return rest.length === 2 ? [rest[side]] : rest;
  };
  const edges = before.edges.flatMap(({ from, to, p }) =>
    ends(from, 1).flatMap((a) => ends(to, 0).map((b) => ({ from: a.first, to: b.first, p }))),
  );
  if (!made) return edges;
  // Loose ends are tied as a plain sentence has them: from each phrase to the next.
  const at = after.nodes.findIndex((node) => node.first === made.first);
  const [left, right] = [after.nodes[at - 1], after.nodes[at + 1]];
  const lacks = (side) => !edges.some((edge) => edge[side] === made.first);
  const fresh = [...heirs.values()].every(
    ({ node }) => node.first !== made.first || node.last !== made.last || node.kind !== made.kind,
  );
  if (fresh && left && left.kind !== made.kind && lacks("to"))
    edges.push({ from: left.first, to: made.first, p: 1 });
  if (fresh && right && right.kind !== made.kind && lacks("from"))
    edges.push({ from: made.first, to: right.first, p: 1 });
  return edges;
}

function treeEdges(before, after, heirs, made) {
  const heir = (first) => (heirs.get(first).rest[0] ?? made)?.first;
  const edges = [];
  const hang = (to, from, p) => {
    if (from === undefined || to === undefined || edges.some((edge) => edge.to === to)) return;
    if (!leadsTo(edges, to, from)) edges.push({ from, to, p });
  };
  const parent = (first) => before.edges.find((edge) => edge.to === first)?.from;
  const depth = (first) => (first === undefined ? 0 : 1 + depth(parent(first)));
  const byDepth = before.nodes.toSorted((a, b) => depth(a.first) - depth(b.first));
  const root =
    byDepth.map((node) => heir(node.first)).find((first) => first !== undefined) ?? made?.first;
  for (const { first } of byDepth) {
    let above = parent(first);
    while (above !== undefined && heir(above) === undefined) above = parent(above);
    const p = before.edges.find((edge) => edge.to === first)?.p;
    if (above !== undefined && heir(first) !== root) hang(heir(first), heir(above), p);
  }
  for (const { first } of after.nodes) hang(first, root, 1);
  return edges;
}

function tidy(sketch) {
  const edges = new Map(sketch.edges.map((edge) => [`${edge.from} ${edge.to}`, edge]));
  return {
    ...sketch,
    nodes: sketch.nodes.toSorted((a, b) => a.first - b.first),
    edges: [...edges.values()],
  };
}
