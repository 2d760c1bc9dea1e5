// The Schema view: what to mark next, how well each type and relation is learned, and rejections.

import { get, post } from "./api.js";
import { $, attempt, changed, fill, h } from "./dom.js";
import { BUILT_IN, toOffset, typeBadge } from "./things.js";

const shown = {};
const percent = (part, whole) => (whole ? Math.round((100 * part) / whole) : "–");
const folded = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

function update(id, state, build) {
  if (shown[id] !== (shown[id] = JSON.stringify(state))) fill($(id), build());
}

function table(schema, tallies) {
  const relations = Map.groupBy(schema.relations, ({ property }) => property);
  const row = (kind, name, label, examples) => {
    const own = tallies.find(
      (one) => one.kind === kind && one.name && folded(one.name) === folded(name),
    );
    const { right = 0, found = 0, wanted = 0 } = own ?? {};
    const figures = [
      examples,
      percent(right, found),
      percent(right, wanted),
      percent(2 * right, found + wanted),
    ];
    return h(
      "tr",
      {},
      h("td", {}, label),
      figures.map((figure) => h("td", { class: "number" }, figure)),
    );
  };
  const types = Object.entries(schema.types).filter(([name]) => !BUILT_IN.includes(name));
  const related = ([name, uses]) => {
    const ends = uses.map(({ subject, object }) => `${subject} → ${object}`).join(", ");
    const label = [
      h("span", { class: "property" }, name),
      " ",
      h("span", { class: "quiet" }, ends),
    ];
    return row(
      "relation",
      name,
      label,
      uses.reduce((sum, use) => sum + use.examples, 0),
    );
  };
  return [
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        ["", "Marked", "Precision", "Recall", "F1"].map((name) => h("th", {}, name)),
      ),
    ),
    h(
      "tbody",
      {},
      types.map(([name, count]) => row("type", name, typeBadge(name), count)),
      [...relations].map(related),
    ),
  ];
}

const suggested = ({ text, document, title, start }) =>
  h(
    "li",
    {},
    h(
      "div",
      {},
      h("a", { class: "pick", href: toOffset(document, start) }, text),
      h("p", { class: "quiet line" }, title),
    ),
  );

function rejected(one) {
  const onclick = () => attempt("schema", () => post("corrections/restore", one).then(changed));
  const words = [one.subject, " ", h("span", { class: "property" }, one.property), " ", one.object];
  return h("li", {}, h("span", {}, words), h("button", { class: "plain", onclick }, "Restore"));
}

export async function refresh(held) {
  const [schema, queue, scores] = await Promise.all(
    ["schema", "schema/queue", "schema/scores"].map((path) => get(path)),
  );
  const untaught = !held.schema_examples;
  [$("no-schema").hidden, $("schema-scored").hidden] = [!untaught, untaught];
  update("schema-scores", [schema, scores.value], () => table(schema, scores.value ?? []));
  $("schema-activity").textContent = scores.current || untaught ? "" : "Cross-validating";
  $("schema-method").textContent =
    scores.error ??
    (held.schema_examples < 2
      ? "Scores appear once two sentences are marked."
      : "Five-fold cross-validation on the sentences that you marked. With few of them it is noisy.");
  $("queue-activity").textContent = queue.current ? "" : "Weighing";
  const empty = held.sentences
    ? "No sentence is in doubt."
    : [h("a", { href: "#documents" }, "Add a document"), " first."];
  update("schema-queue", [queue, held.sentences], () =>
    queue.value?.length
      ? queue.value.map(suggested)
      : h(
          "li",
          { class: "quiet" },
          h("span", {}, queue.error ?? (queue.current ? empty : "Weighing the stored sentences…")),
        ),
  );
  $("rejected-card").hidden = !schema.rejected.length;
  update("rejected", schema.rejected, () => schema.rejected.map(rejected));
}
