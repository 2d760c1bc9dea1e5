// The Export view: downloads, and what the memory holds.

import { request, token } from "./api.js";
import { $, attempt, fill, h } from "./dom.js";

const FORMATS = [
  ["Turtle", "RDF with graphs, statements, provenance and links", { format: "turtle" }],
  ["Turtle, simple", "One triple for each plain fact", { format: "turtle", view: "simple" }],
  ["N-Triples", "RDF, one triple a line", { format: "ntriples" }],
  ["N-Quads", "RDF with named graphs", { format: "nquads" }],
  ["JSON-LD", "RDF as JSON", { format: "jsonld" }],
  ["JSON Lines", "The records that cgneo ingest reads back", { format: "jsonl" }],
  ["CGIF", "For other conceptual-graph tools", { format: "cgif" }],
];
const COUNTS = {
  examples: "Sentence examples",
  query_examples: "Query examples",
  rejections: "Rejected graphs",
  documents: "Documents",
  sentences: "Sentences",
  statements: "Statements",
  terms: "Terms",
  links: "Links",
};

async function download(query) {
  const response = await request("export", {
    query: { ...query, taught: $("taught-only").checked },
  });
  const href = URL.createObjectURL(await response.blob());
  h("a", {
    href,
    download: /filename="(.*)"/.exec(response.headers.get("Content-Disposition"))[1],
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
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
$("openapi").href = `/api/openapi.json?token=${token}`;
