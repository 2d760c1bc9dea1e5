// Entities and the edges between them, as every view shows them.

import { h, route } from "./dom.js";

export const BUILT_IN = ["person", "organisation", "place", "time", "quantity", "other"];
const [TINTS, KEY] = [6, "cgneo types"];
const taught = JSON.parse(localStorage.getItem(KEY)) ?? [];

/** A taught type keeps the colour that it had when this browser first met it. */
export function typeClass(type) {
  if (!type || BUILT_IN.includes(type)) return `type-${type ?? "none"}`;
  if (!taught.includes(type))
    localStorage.setItem(KEY, JSON.stringify((taught.push(type), taught)));
  return `type-${taught.indexOf(type) % TINTS}`;
}

export const toEntity = (term) => route("explore", { term });

export const toSentence = (sentence) => route("document", { sentence });

export const toOffset = (id, at) => route("document", { id, at });

export const typeBadge = (type) =>
  type && h("span", { class: `badge tinted ${typeClass(type)}` }, type);

export const legendOf = (types) =>
  [...new Set(types)]
    .filter(Boolean)
    .sort((a, b) => BUILT_IN.indexOf(a) - BUILT_IN.indexOf(b))
    .map((type) => h("span", { class: typeClass(type) }, type));

export const named = ({ id, name, type }) =>
  h("a", { href: toEntity(id), class: `thing ${typeClass(type)}` }, name);

export const claimed = (claim, terms) =>
  h(
    "span",
    { class: "claim" },
    named(terms[claim.subject]),
    " ",
    h("span", { class: claim.typed ? "property" : "predicate" }, claim.label),
    " ",
    named(terms[claim.object]),
    claim.limits.length > 0 && h("span", { class: "quiet" }, ` · ${claim.limits.join(" · ")}`),
  );
