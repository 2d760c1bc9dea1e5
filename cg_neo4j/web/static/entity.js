// One entity: its names and link, its graph, its relations and facts, its timeline and its sources.

import { rejecter } from "./corrections.js";
import { $, counted, fill, h, resource } from "./dom.js";
import { aliasEditor, linkEditor } from "./naming.js";
import { Network } from "./network.js";
import { claimed, toSentence, typeBadge } from "./things.js";

const [FIRST, NAMES] = [8, 6];
const network = new Network($("entity-graph"));
const unfolded = new Set();
let shown = null;

function section(id, title, rows, none) {
  const list = h("ul", { class: "rows" }, unfolded.has(id) ? rows : rows.slice(0, FIRST));
  const onclick = () => (unfolded.add(id), section(id, title, rows, none));
  fill(
    $(id),
    h("h2", {}, title),
    rows.length ? list : h("p", { class: "quiet" }, none),
    list.children.length < rows.length &&
      h("button", { class: "plain", onclick }, `Show ${rows.length - FIRST} more`),
  );
}

const quoted = ({ sentence, text }) =>
  h("a", { class: "quiet evidence", href: toSentence(sentence), title: text }, text);

export function showEntity(profile) {
  const { entity, names, aliases, claims, timeline, sources, terms } = profile;
  if (JSON.stringify(profile) === JSON.stringify(shown)) return;
  if (entity.id !== shown?.entity.id) unfolded.clear();
  shown = profile;
  const others = names.filter((name) => name.toLowerCase() !== entity.name.toLowerCase());
  fill(
    $("term"),
    h("div", { class: "card-head" }, h("h1", {}, entity.name), typeBadge(entity.type)),
    others.length > 0 &&
      h("p", { class: "quiet" }, `Also written ${others.slice(0, NAMES).join(", ")}`),
    h(
      "p",
      { id: "term-link" },
      entity.iri ? resource(entity.iri) : h("span", { class: "quiet" }, "Not linked"),
    ),
    aliasEditor(entity, aliases),
    linkEditor(entity),
  );
  const row = (claim) =>
    h("li", {}, h("div", {}, claimed(claim, terms), quoted(claim)), rejecter(claim, terms));
  const event = (claim) =>
    h(
      "li",
      {},
      h(
        "div",
        {},
        h("time", { class: "number" }, claim.date),
        claimed(claim, terms),
        quoted(claim),
      ),
    );
  const source = (one) =>
    h(
      "li",
      {},
      h(
        "div",
        {},
        h("a", { href: toSentence(one.sentence) }, one.title),
        h("p", { class: "quiet line" }, one.text),
      ),
      h("span", { class: "quiet number" }, counted(one.sentences, "sentence")),
    );
  section(
    "entity-relations",
    "Relations",
    claims.filter((c) => c.typed).map(row),
    "None was found.",
  );
  section(
    "entity-facts",
    "Facts",
    claims.filter((c) => !c.typed).map(row),
    "No sentence states a plain fact about it.",
  );
  section("timeline", "Timeline", timeline.map(event), "No fact about it has a date.");
  section("sources", "Sources", sources.map(source), "No sentence names it.");
  network.show(claims, terms, entity.id);
}
