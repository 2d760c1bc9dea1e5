// The Document view: the text with its entities marked, and beside it its graph and its facts.

import { get } from "./api.js";
import { annotate, closeMenu } from "./annotating.js";
import * as corrections from "./corrections.js";
import { $, attempt, counted, fill, h, latestOnly, outward, remember, route } from "./dom.js";
import { Network } from "./network.js";
import { claimed, legendOf, typeClass } from "./things.js";

const network = new Network($("document-graph"));
const loading = latestOnly();
let [opened, focus] = [null, null];

const isPronoun = (words) =>
  /^(s?he|it|they|hi[ms]|hers?|its|them|theirs?|\w+sel(f|ves))$/i.test(words);

/** The letters from `start` to `end`, with the mentions inside them. Those may lie in each other. */
function marked(letters, start, end, waiting) {
  const parts = [];
  while (waiting.length && waiting[0].start < end) {
    const mention = waiting.shift();
    if (mention.start < start || mention.end > end) continue;
    const { name, type } = opened.terms[mention.term];
    const attributes = {
      class: `mention ${typeClass(type)}${mention.indirect ? " indirect" : ""}`,
      role: "button",
      tabindex: 0,
      title: [name, type].filter(Boolean).join(": "),
      "data-start": mention.start,
      "data-end": mention.end,
      "data-term": mention.term,
      "data-stands-for": mention.indirect && isPronoun(letters(mention.start, mention.end)) && name,
    };
    const inner = marked(letters, mention.start, mention.end, waiting);
    parts.push(letters(start, mention.start), h("span", attributes, inner));
    start = mention.end;
  }
  return [...parts, letters(start, end)];
}

function paragraphs() {
  const found = [h("p")];
  const between = (text) =>
    text.split(/(\n\s*\n)/).forEach((part, at) => {
      if (at % 2) found.push(h("p"));
      else
        found
          .at(-1)
          .append(part.trim() ? h("span", { class: "unread", title: "Not read" }, part) : part);
    });
  for (const { id, start, end, before, text, mentions } of opened.sentences) {
    // A line that ends with its sentence is a paragraph, an item or a heading.
    between(before.includes("\n") && !before.trim() ? "\n\n" : before);
    const points = Array.from(text);
    const letters = (from, to) => points.slice(from - start, to - start).join("");
    const ordered = mentions.toSorted((a, b) => a.start - b.start || b.end - a.end);
    const attributes = { class: "sentence", "data-id": id, "data-start": start };
    found.at(-1).append(h("span", attributes, marked(letters, start, end, ordered)));
  }
  between(opened.after);
  return found.filter((paragraph) => paragraph.textContent.trim());
}

function facts({ id, text, page, claims }) {
  const row = (claim) =>
    h("p", {}, claimed(claim, opened.terms), corrections.rejecter(claim, opened.terms));
  return h(
    "li",
    { "data-id": id, class: !claims.length && "factless" },
    claims.map(row),
    h(
      "p",
      { class: "tools quiet" },
      !claims.length && h("span", {}, "This sentence gives no fact."),
      page && h("span", {}, `Page ${page}`),
      h("a", { href: route("teach", { topic: "sentences", text }) }, "Correct the parse"),
      h("a", { href: route("episode", { text }) }, "Why this graph?"),
    ),
  );
}

/** Typed relations first, then the facts between the entities that the text names most. */
function weightiest() {
  const { sentences, terms } = opened;
  const named = Map.groupBy(
    sentences.flatMap(({ mentions }) => mentions),
    ({ term }) => term,
  );
  const weight = (id) => (terms[id].type ? 1 + Math.log1p(named.get(id)?.length ?? 0) : 0.2);
  const worth = ({ subject, object, typed }) => weight(subject) * weight(object) * (typed ? 3 : 1);
  const isMeasure = (id) => ["time", "quantity"].includes(terms[id].type);
  return sentences
    .flatMap(({ claims }) => claims)
    .filter(({ subject, object }) => !isMeasure(subject) && !isMeasure(object))
    .sort((a, b) => worth(b) - worth(a));
}

function render() {
  const { document: own, sentences, skip, terms } = opened;
  $("opened").hidden = false;
  $("document-title").textContent = own.title ?? own.name;
  const about = [own.date?.slice(0, 10), counted(own.sentences, "sentence")].filter(Boolean);
  fill($("document-about"), about.join(" · "), own.url && [" · ", outward(own.url, own.url)]);
  fill(
    $("document-legend"),
    legendOf(sentences.flatMap((s) => s.mentions.map((m) => terms[m.term].type))),
  );
  fill($("text"), paragraphs());
  fill($("facts"), sentences.map(facts));
  const part = (from, words) =>
    h("a", { href: route("document", { id: own.id, skip: from }) }, words);
  const next = skip + sentences.length;
  fill(
    $("document-parts"),
    skip > 0 && part(opened.earlier, "← Earlier"),
    sentences.length < own.sentences &&
      h("span", { class: "quiet" }, `Sentences ${skip + 1} to ${next}`),
    next < own.sentences && part(next, "Later →"),
  );
  network.show(weightiest(), terms);
  select(focus);
}

/** Mark a sentence and its facts. Gives its element in the text. */
function select(id) {
  focus = id;
  for (const element of $("opened").querySelectorAll("[data-id]"))
    element.ariaCurrent = element.dataset.id === id ? "true" : null;
  const [list, row] = [$("facts"), $("facts").querySelector("[aria-current]")];
  const below = row && row.offsetTop + row.offsetHeight > list.scrollTop + list.clientHeight;
  if (row && (below || row.offsetTop < list.scrollTop)) list.scrollTop = row.offsetTop - 40;
  return $("text").querySelector("[aria-current]");
}

function choose({ target }) {
  const id = target.closest("[data-id]")?.dataset.id;
  if (!id || target.closest("a, button")) return null;
  // On a phone the chosen facts cover the text, so a click on them puts them away.
  if (id === focus && target.closest("#facts")) return select(null);
  const element = select(id);
  remember("document", { id: opened.document.id, at: element.dataset.start });
  return element;
}

export function reload() {
  if (!opened) return;
  return loading(get("document", { id: opened.document.id, skip: opened.skip }), (found) => {
    const same =
      JSON.stringify(found.sentences) + JSON.stringify(found.terms) ===
      JSON.stringify(opened.sentences) + JSON.stringify(opened.terms);
    opened = found;
    if (!same) render();
  });
}

export function open(parameters) {
  closeMenu();
  const within = opened?.sentences.find(({ id }) => id === parameters.sentence);
  if (!within) [opened, $("opened").hidden] = [null, true];
  attempt("document", () =>
    loading(get("document", parameters), (found) => {
      [opened, focus] = [found, found.focus];
      render();
      select(focus)?.scrollIntoView({ block: "center" });
    }),
  );
}

export const key = corrections.key;

annotate($("text"), () => opened);
$("text").addEventListener("click", choose);
$("facts").addEventListener("click", (event) => choose(event)?.scrollIntoView({ block: "center" }));
$("text").addEventListener("pointerover", ({ target }) => {
  const term = target.closest(".mention")?.dataset.term;
  for (const mention of $("text").querySelectorAll(".mention"))
    mention.classList.toggle("lit", mention.dataset.term === term);
});
