// The Explore view: what the documents are about, the search for a term, and one entity.

import { get } from "./api.js";
import * as corrections from "./corrections.js";
import {
  $,
  attempt,
  capitalised,
  counted,
  debounced,
  fill,
  go,
  h,
  latestOnly,
  onSubmit,
  remember,
  route,
} from "./dom.js";
import { showEntity } from "./entity.js";
import { Network } from "./network.js";
import { legendOf, named, toEntity, typeBadge } from "./things.js";

const [PAGE, LEADERS, ALL_LEADERS] = [60, 8, 200];
const PLURALS = { person: "People", place: "Places", organisation: "Organisations" };
const PARTS = ["overview", "results", "entity", "unexplored"];
const network = new Network($("overview-graph"));
const loading = latestOnly();
let wanted = {};

const only = (shown) => PARTS.forEach((part) => ($(part).hidden = part !== shown));
const titleOf = (type) => (Object.hasOwn(PLURALS, type) ? PLURALS[type] : type);

const leader = (type) => (one) =>
  h(
    "li",
    {},
    h("span", { class: "line" }, named({ ...one, type })),
    h(
      "span",
      { class: "quiet number", title: `${counted(one.mentions, "mention")}` },
      counted(one.documents, "document"),
    ),
  );

function showOverview({ types, claims, terms }) {
  only(types.length ? "overview" : "unexplored");
  const group = ({ type, total, entities }) =>
    h(
      "section",
      { class: "card" },
      h(
        "h2",
        {},
        titleOf(type),
        total > entities.length &&
          h("a", { href: route("explore", { type }) }, `More of ${total.toLocaleString("en")}`),
      ),
      h("ul", { class: "rows tight" }, entities.map(leader(type))),
    );
  fill($("main-entities"), types.map(group));
  fill($("overview-legend"), legendOf([...types, ...Object.values(terms)].map(({ type }) => type)));
  network.show(claims, terms);
}

function showList(title, rows, ...more) {
  only("results");
  fill(
    $("results"),
    h("h2", {}, title),
    h("ul", { id: "found", class: "rows tight spread" }, rows),
    more,
  );
}

function showType({ types }) {
  const {
    type,
    total = 0,
    entities = [],
  } = types.find((one) => one.type === wanted.type) ?? wanted;
  const some =
    total > entities.length ? `: the main ${entities.length} of ${total.toLocaleString("en")}` : "";
  showList(capitalised(titleOf(type)) + some, entities.map(leader(type)));
}

async function search(phrase, earlier = []) {
  const page = await get("terms", { phrase, skip: earlier.length, limit: PAGE + 1 });
  const near = page.length || earlier.length ? [] : await get("terms/resembling", { phrase });
  return { phrase, found: [...earlier, ...page.slice(0, PAGE)], more: page.length > PAGE, near };
}

function showFound({ phrase, found, more, near }) {
  const row = (one) =>
    h(
      "li",
      {},
      h("span", { class: "line" }, named(one)),
      typeBadge(one.type),
      h("span", { class: "quiet number", title: "Statements" }, one.statements),
    );
  const onclick = () => attempt("explore", () => loading(search(phrase, found), showFound));
  const title = found.length
    ? `${more ? "The first " : ""}${counted(found.length, "term")}`
    : `No term matches.${near.length ? " Did you mean:" : ""}`;
  showList(title, [...found, ...near].map(row), more && h("button", { onclick }, "Show more"));
}

export function reload() {
  const { term, q, type } = wanted;
  if (term)
    return loading(get("entity", { phrase: term }), (found) => (only("entity"), showEntity(found)));
  if (q?.trim()) return loading(search(q), showFound);
  if (type) return loading(get("overview", { limit: ALL_LEADERS }), showType);
  return loading(get("overview", { limit: LEADERS }), showOverview);
}

export function open(parameters) {
  wanted = parameters;
  $("search").value = parameters.q ?? "";
  only(null);
  attempt("explore", reload);
}

export const key = corrections.key;

const typed = debounced(() => {
  if ($("explore").hidden || $("search").value === (wanted.q ?? "")) return;
  // The first letter leaves a page to go back to, and the others only change the address.
  const fresh = !wanted.q;
  wanted = $("search").value ? { q: $("search").value } : {};
  if (fresh) history.pushState(null, "", route("explore", wanted));
  else remember("explore", wanted);
  attempt("explore", reload);
});
$("search").addEventListener("input", typed);
onSubmit($("search-form"), () =>
  attempt("explore", async () => {
    const phrase = $("search").value.trim();
    const [best] = phrase ? await get("terms", { phrase, limit: 1 }) : [];
    if (best) location.hash = toEntity(best.id);
    else go("explore", phrase ? { q: phrase } : {});
  }),
);
