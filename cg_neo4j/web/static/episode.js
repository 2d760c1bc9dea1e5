// The Episode view: a graph's actions one by one, with their values and their evidence.

import { post } from "./api.js";
import { $, attempt, counted, fill, go, h, latestOnly, onSubmit, remember, route } from "./dom.js";
import { Drawing } from "./drawing.js";
import { fromRecord, nodeAt } from "./sketch.js";

const drawing = new Drawing($("episode-graph"));
const loading = latestOnly();
let [episode, whole, state] = [null, null, 0];

/** The Penn Treebank's tags, by their first letters. */
const TAGS = Object.entries({
  NNP: "a name",
  NN: "a noun",
  VB: "a verb",
  MD: "a modal verb",
  JJ: "an adjective",
  RB: "an adverb",
  PRP: "a pronoun",
  IN: "a preposition or conjunction",
  TO: "the word “to”",
  DT: "a determiner",
  CC: "a conjunction",
  CD: "a number",
  RP: "a particle",
  POS: "a possessive ending",
  W: "a question word",
});

const word = (token) => episode.tokens[token].text;

function described({ action, token, target }) {
  if (action === "edge") return `Draw an arrow from “${word(token)}” to “${word(target)}”`;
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
  const holds = [
    `${counted(count(episode.steps.slice(state), "concept", "relation", "omit"), "word")} left`,
    counted(sketch.nodes.length, "phrase"),
    counted(sketch.edges.length, "arrow"),
  ];
  $("state").textContent = `State ${state} of ${episode.steps.length}: ${holds.join(", ")}`;
  $("step").value = state;
  remember("episode", { text: episode.text, state });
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
        ? `an arrow in ${counts.drawn} of ${counted(counts.seen, "case")}`
        : "never seen together";
    const kinds = [
      ["concept", counts.concept],
      ["relation", counts.relation],
      ["left out", counts.omitted],
    ];
    return (
      kinds
        .filter(([, times]) => times)
        .map(([kind, times]) => `${kind} ${counted(times, "time")}`)
        .join(", ") || "never seen"
    );
  };
  const fact = (name, value) => [h("dt", {}, name), h("dd", {}, value)];
  const [, meaning] = TAGS.find(([start]) => step.tag?.startsWith(start)) ?? [];
  const tag = `Its tag ${step.tag}${meaning ? ` (${meaning})` : ""}`;
  const subjects =
    step.action === "edge" ? ["These two words", "Their two tags"] : ["This word", tag];
  const decided = episode.replayed
    ? "the policy, which replays what was taught"
    : `the learner, at ${step.probability?.toFixed(2)}`;
  return [
    h("h2", {}, described(step)),
    h(
      "dl",
      { class: "counts" },
      fact("Decided by", decided),
      step.word_counts && [
        ...fact(`${subjects[0]}, in the examples`, tally(step.word_counts)),
        ...fact(subjects[1], tally(step.tag_counts)),
      ],
    ),
  ];
}

function show(found, first) {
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
  seek(first);
  document.activeElement.blur();
}

export function open({ text, state: given }) {
  if (!text) return episode ? seek(state) : $("episode-text").focus();
  $("episode-text").value = text;
  const first = /^\d+$/.test(given) ? Number(given) : 1;
  [episode, $("played").hidden] = [null, true];
  attempt("episode", () => loading(post("episode", { text }), (found) => show(found, first)));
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
