// The Documents view: adding files and text, the jobs that read them, and the list.

import { get, post } from "./api.js";
import {
  $,
  attempt,
  changed,
  counted,
  debounced,
  fill,
  h,
  latestOnly,
  onSubmit,
  remember,
  route,
} from "./dom.js";
import { LIMIT, showJobs, upload } from "./uploads.js";

const PAGE = 50;
const listing = latestOnly();
let [skip, asking, page] = [0, null, null];

const load = () =>
  listing(get("documents", { phrase: $("filter").value, skip, limit: PAGE }), (found) => {
    if (skip && skip >= found.total) return ((skip = 0), load());
    page = found;
    render();
  });

function forget(id, with_additions) {
  return attempt("documents", async () => {
    try {
      await post("documents/forget", { id, with_additions });
      asking = null;
    } catch (error) {
      if (error.status !== 422 || with_additions) throw error;
      asking = { id, loss: error.message };
    }
    await load();
    changed();
  });
}

function row({ id, name, title, date, sentences, opening }) {
  const ask = (next) => () => ((asking = next), render());
  const about = [title && !name.startsWith("pasted.txt#") && name, date?.slice(0, 10)];
  const controls =
    asking?.id === id
      ? [
          h(
            "button",
            { class: "danger", onclick: () => forget(id, Boolean(asking.loss)) },
            "Forget it",
          ),
          h("button", { onclick: ask(null) }, "Keep"),
        ]
      : [
          h("span", { class: "quiet number size" }, counted(sentences, "sentence")),
          h(
            "button",
            { class: "plain", "aria-label": `Forget ${title ?? name}`, onclick: ask({ id }) },
            "Forget",
          ),
        ];
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("a", { href: route("document", { id }) }, title ?? name),
      asking?.id === id
        ? h("p", { class: "quiet" }, asking.loss ?? "Its sentences and facts leave the graph.")
        : h("p", { class: "quiet line" }, [...about, opening].filter(Boolean).join(" · ")),
    ),
    controls,
  );
}

function render() {
  const { total, documents } = page;
  const q = $("filter").value;
  [$("library").hidden, $("first-steps").hidden] = [!total && !q, Boolean(total || q)];
  $("document-count").textContent = counted(total, "document");
  fill(
    $("document-list"),
    documents.map(row),
    !total && h("li", { class: "quiet" }, "No name or title matches."),
  );
  fill(
    $("document-pages"),
    skip > 0 &&
      h("a", { href: route("documents", { q, skip: Math.max(skip - PAGE, 0) }) }, "← Earlier"),
    total > PAGE && h("span", { class: "quiet" }, `${skip + 1} to ${skip + documents.length}`),
    skip + PAGE < total &&
      h("a", { href: route("documents", { q, skip: skip + PAGE }) }, "Later →"),
  );
}

const paste = (text, title) => post("documents/paste", { text, title }).then(changed);

export const reload = load;

export const refresh = (_, jobs) => showJobs(jobs);

export function open({ q = "", skip: given }) {
  [$("filter").value, skip, asking] = [q, Math.max(parseInt(given) || 0, 0), null];
  attempt("documents", load);
}

$("upload-limit").textContent = `${LIMIT / 1e6} MB`;
$("filter").addEventListener(
  "input",
  debounced(() => {
    skip = 0;
    remember("documents", { q: $("filter").value });
    attempt("documents", load);
  }),
);
$("choose").addEventListener("click", () => $("files").click());
$("files").addEventListener("change", () => {
  upload([...$("files").files]);
  $("files").value = "";
});
onSubmit($("paste-form"), () =>
  attempt("documents", async () => {
    await paste($("pasted").value, $("pasted-title").value);
    $("paste-form").reset();
  }),
);
$("sample").addEventListener("click", () =>
  attempt("documents", async () => {
    const sample = await fetch(new URL("sample.txt", import.meta.url));
    await paste(await sample.text(), "Lumo Systems, an invented firm");
  }),
);
