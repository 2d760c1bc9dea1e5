// The Ask view: a question's answers with their evidence, its subnet, and the best passages.

import { post } from "./api.js";
import {
  $,
  attempt,
  fill,
  go,
  h,
  latestOnly,
  notify,
  onSubmit,
  outward,
  resource,
  route,
  stances,
} from "./dom.js";
import { Drawing } from "./drawing.js";
import { fromRecord } from "./sketch.js";
import { toOffset } from "./things.js";

const drawing = new Drawing($("subnet"));
const [asking, searching] = [latestOnly(), latestOnly()];

function evidence(piece) {
  if (piece.kind === "triple") {
    const [subject, predicate, object] = ["subject", "predicate", "object"].map((part, at) =>
      outward(piece[part], piece.labels[at]),
    );
    predicate.className = "predicate";
    return h(
      "li",
      {},
      h("span", { class: "inline" }, subject, predicate, object),
      h("span", { class: "quiet" }, "Knowledge base"),
    );
  }
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("a", { class: "pick", href: toOffset(piece.document.id, piece.start) }, piece.sentence),
      origin(piece),
    ),
    stances(piece),
  );
}

const origin = ({ document: { title, name }, page }) =>
  h("p", { class: "quiet line" }, title ?? name, page && `, page ${page}`);

/** A passage, in which each sentence opens its document. */
function passage(found) {
  const sentence = ({ start, text }) => [
    h("a", { href: toOffset(found.document.id, start) }, text),
    " ",
  ];
  return h(
    "li",
    {},
    h("div", {}, h("p", { class: "passage" }, found.sentences.map(sentence)), origin(found)),
  );
}

function answered(answer) {
  const score = h(
    "span",
    { class: "quiet number", title: "The probability that it is right" },
    answer.score.toFixed(2),
  );
  return h(
    "section",
    { class: "card answer" },
    h(
      "div",
      { class: "card-head" },
      h(
        "h3",
        {},
        answer.label,
        answer.qualifiers.map((qualifier) => h("span", { class: "badge" }, qualifier)),
        stances(answer),
      ),
      answer.iri && resource(answer.iri),
      score,
    ),
    h("ul", { class: "rows" }, answer.evidence.map(evidence)),
  );
}

function show(result) {
  $("subnet-card").hidden = false;
  drawing.show(fromRecord(result));
  $("correct-subnet").href = route("teach", { topic: "queries", text: result.text });
  const nothing = h(
    "section",
    { class: "card" },
    h("h2", {}, "No answer"),
    h("p", { class: "quiet" }, "No stored statement answers it."),
  );
  fill($("answers"), result.answers.length ? result.answers.map(answered) : nothing);
  const cautions = [
    result.answers.length &&
      result.unchecked.length &&
      `The answers were not checked against: ${result.unchecked.join(", ")}.`,
    result.truncated && "A limit was reached, so there may be more answers.",
  ];
  notify("ask", cautions.filter(Boolean).join(" "));
}

function showPassages(found) {
  $("passages-card").hidden = false;
  fill(
    $("passages"),
    found.map(passage),
    !found.length && h("li", { class: "quiet" }, "No passage fits."),
  );
}

/** What was shown goes at once, so that it is never taken for the answer to a refused question. */
export function open({ text = "" }) {
  $("question").value = text;
  [$("unasked").hidden, $("asked").hidden] = [Boolean(text), !text];
  $("subnet-card").hidden = $("passages-card").hidden = true;
  fill($("answers"));
  if (!text) $("question").focus();
  attempt("ask", () =>
    Promise.all([
      asking(text && post("ask", { text }), (result) => result && show(result)),
      searching(text && post("search", { text }), (found) => found && showPassages(found)),
    ]),
  );
}

onSubmit($("ask-form"), () => go("ask", { text: $("question").value.trim() }));
