// The Episode view: a graph's actions one by one, with their values and their evidence.

import { post } from "./api.js";
import { $, attempt, counted, fill, go, h, latestOnly, onSubmit, route } from "./dom.js";
import { Drawing } from "./drawing.js";
import { fromRecord, nodeAt } from "./sketch.js";

const drawing = new Drawing($("episode-graph"));
const loading = latestOnly();
let [episode, whole, state] = [null, null, 0];

const word = (token) => episode.tokens[token].text;

function described({ action, token, target }) {
  if (action === "edge") return `Join ${word(token)} → ${word(target)}`;
  return action === "omit" ? `Leave out “${word(token)}”` : `Take “${word(token)}” as a ${action}`;
}

/** The graph after so many actions, which work word by word, in the phrases that it ends with. */
function after(count) {
  const done = episode.steps.slice(0, count);
  const waiting =
    episode.steps.slice(count).find(({ action }) => action !== "edge")?.token ?? Infinity;
  const nodes = whole.nodes
    .filter(({ first }) => first < waiting)
    .map((node) => ({ ...node, last: Math.min(node.last, waiting - 1) }));
  const edges = whole.edges.filter((edge) => done.some((step) => draws(step, edge)));
  return [{ ...whole, nodes, edges }, waiting];
}

const draws = ({ action, token, target }, { from, to }) =>
  action === "edge" && nodeAt(whole, token).first === from && nodeAt(whole, target).first === to;

function seek(wanted) {
  state = Math.max(0, Math.min(episode.steps.length, wanted));
  const [[sketch, waiting], step] = [after(state), episode.steps[state - 1]];
  const lit =
    step && (sketch.edges.find((edge) => draws(step, edge)) ?? nodeAt(sketch, step.token));
  drawing.show(sketch, { lit, waiting, selected: step && [step.token, step.target] });
  const count = (steps, ...actions) =>
    steps.filter(({ action }) => actions.includes(action)).length;
  const done = episode.steps.slice(0, state);
  const holds = [
    `${counted(count(episode.steps.slice(state), "concept", "relation", "omit"), "word")} left`,
    counted(count(done, "concept", "relation"), "node"),
    counted(count(done, "edge"), "edge"),
  ];
  $("state").textContent = `State ${state} of ${episode.steps.length}: ${holds.join(", ")}`;
  $("step").value = state;
  const rows = [...$("steps").tBodies[0].rows];
  rows.forEach((row, at) => (row.ariaCurrent = at === state - 1 ? "step" : null));
  $("steps").parentElement.scrollTop = (rows[state - 1]?.offsetTop ?? 0) - 150;
  fill(
    $("why"),
    step
      ? explained(step)
      : [
          h("h2", {}, "The first state"),
          h("p", { class: "quiet" }, "Every word is still on the stack."),
        ],
  );
}

function explained(step) {
  const tally = (counts) => {
    if ("drawn" in counts)
      return counts.seen
        ? `joined ${counts.drawn} of ${counted(counts.seen, "time")}`
        : "never seen together";
    const kinds = [
      ["concept", counts.concept],
      ["relation", counts.relation],
      ["left out", counts.omitted],
    ];
    return (
      kinds
        .filter(([, times]) => times)
        .map((pair) => pair.join(" "))
        .join(", ") || "never seen"
    );
  };
  const fact = (name, value) => [h("dt", {}, name), h("dd", {}, value)];
  const subjects =
    step.action === "edge" ? ["These words", "Their tags"] : ["This word", `Its tag, ${step.tag}`];
  const decided = episode.replayed
    ? "the policy, as taught"
    : `the learner, at ${step.probability?.toFixed(2)}`;
  return [
    h("h2", {}, described(step)),
    h(
      "dl",
      { class: "counts" },
      fact("Decided by", decided),
      step.word_counts && [
        ...fact(`${subjects[0]}, as taught`, tally(step.word_counts)),
        ...fact(subjects[1], tally(step.tag_counts)),
      ],
    ),
  ];
}

function show(found) {
  [episode, whole] = [found, fromRecord(found)];
  [$("unplayed").hidden, $("played").hidden] = [true, false];
  $("reward").textContent = found.replayed ? "Taught: reward +1" : "Proposed: not rewarded yet";
  $("reward").classList.toggle("good", found.replayed);
  $("step").max = found.steps.length;
  const value = (q) => (q >= 0.001 ? q.toFixed(3) : q.toExponential(1));
  const columns = ["", "Action", "Probability", found.replayed ? "Q-value" : "Q-value if accepted"];
  const rows = found.steps.map((step, at) => {
    const cells = [at + 1, described(step), step.probability?.toFixed(2), value(step.q)];
    return h(
      "tr",
      { onclick: () => seek(at + 1) },
      cells.map((cell, column) => h("td", { class: column !== 1 && "number" }, cell)),
    );
  });
  fill(
    $("steps"),
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        columns.map((name) => h("th", {}, name)),
      ),
    ),
    h("tbody", {}, rows),
  );
  const near = ({ text, similarity }) =>
    h(
      "li",
      {},
      h("a", { href: route("teach", { topic: "sentences", text }) }, text),
      h("span", { class: "quiet number" }, similarity.toFixed(2)),
    );
  $("nearest").hidden = !found.nearest.length;
  fill(
    $("nearest"),
    h("h2", {}, "Nearest examples"),
    h("ul", { class: "rows" }, found.nearest.map(near)),
  );
  // The last state goes first, so that the drawing keeps room for all of its arcs.
  seek(found.steps.length);
  seek(1);
  document.activeElement.blur();
}

export function open({ text }) {
  if (!text) return episode || $("episode-text").focus();
  $("episode-text").value = text;
  attempt("episode", () => loading(post("episode", { text }), show));
}

export function key({ key }) {
  const move = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[key];
  if (episode && move) seek(state + move);
  return Boolean(episode && move);
}

onSubmit($("episode-form"), () => go("episode", { text: $("episode-text").value.trim() }));
$("back").addEventListener("click", () => seek(state - 1));
$("forward").addEventListener("click", () => seek(state + 1));
$("step").addEventListener("input", () => seek($("step").valueAsNumber));
