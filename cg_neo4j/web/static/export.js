// The Export view: downloads, and what the memory holds.

import { request, token } from "./api.js";
import { $, attempt, fill, h, remember } from "./dom.js";

const FORMATS = [
  ["Turtle", "RDF with graphs, statements, provenance and links", { format: "turtle" }],
  [
    "Turtle, simple",
    "The entities, relations and facts of the documents",
    { format: "turtle", view: "simple" },
  ],
  [
    "OWL ontology",
    "Your own types and relations, as Turtle",
    { format: "turtle", view: "ontology" },
  ],
  ["N-Triples", "RDF, one triple a line", { format: "ntriples" }],
  ["N-Quads", "RDF with named graphs", { format: "nquads" }],
  ["JSON-LD", "RDF as JSON", { format: "jsonld" }],
  ["JSON Lines", "The records that cgneo ingest reads back", { format: "jsonl" }],
  ["CGIF", "For other conceptual-graph tools", { format: "cgif" }],
];
const COUNTS = {
  examples: "Sentence examples",
  query_examples: "Query examples",
  schema_examples: "Schema examples",
  rejections: "Rejected graphs",
  documents: "Documents",
  sentences: "Sentences",
  statements: "Statements",
  terms: "Terms",
  links: "Links",
};

/** A file that holds only prefixes is smaller than this. */
const HEADER_BYTES = 5000;

function lacking({ view }) {
  if (view === "ontology") return "no schema was taught.";
  if (!$("taught-only").checked) return "no document has given anything for this format.";
  return view === "simple"
    ? "this format holds what documents say, and the examples belong to none."
    : "there are no examples that this format holds.";
}

async function download(query) {
  const response = await request("export", {
    query: { ...query, taught: $("taught-only").checked },
  });
  const file = await response.blob();
  const bare = file.size < HEADER_BYTES && (await file.text()).replace(/^@prefix .*$/gm, "");
  if (bare !== false && !/\w/.test(bare))
    throw new Error(`There is nothing to export: ${lacking(query)}`);
  const href = URL.createObjectURL(file);
  h("a", {
    href,
    download: /filename="(.*)"/.exec(response.headers.get("Content-Disposition"))[1],
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function open({ taught }) {
  $("taught-only").checked = taught === "true";
}

export function refresh(held) {
  const count = ([name, label]) => [
    h("dt", {}, label),
    h("dd", { class: "number" }, held[name].toLocaleString("en")),
  ];
  fill($("counts"), Object.entries(COUNTS).map(count));
}

fill(
  $("formats"),
  FORMATS.map(([name, about, query]) => {
    const onclick = () => attempt("export", () => download(query));
    const button = h("button", { onclick, "aria-label": `Download ${name}` }, "Download");
    return h("li", {}, h("div", {}, name, h("p", { class: "quiet" }, about)), button);
  }),
);
$("taught-only").addEventListener("change", ({ target }) =>
  remember("export", { taught: target.checked }),
);
$("openapi").href = `/api/openapi.json?token=${token}`;
