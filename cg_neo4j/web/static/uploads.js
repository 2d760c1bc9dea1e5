// Files on their way to the server, and what became of each.

import { post, request } from "./api.js";
import { $, attempt, capitalised, changed, counted, fill, go, h, onSubmit, route } from "./dom.js";

export const LIMIT = Number(document.body.dataset.uploadLimit);
/** The files of this tab's jobs, so that one can be sent again with an answer to its fault. */
const sent = new Map();
/** Files that have no job: those still to be sent, and those that could not be. */
const unsent = new Set();
const rows = new Map();
let [line, latest, serial] = [Promise.resolve(), [], 0];

export function upload(files, query = {}) {
  for (const file of files) {
    const own = { id: `own ${serial++}`, name: file.name, state: "sending" };
    unsent.add(own);
    line = line.then(async () => {
      try {
        if (file.size > LIMIT)
          throw new Error(
            `It is over the limit of ${LIMIT / 1e6} MB. Split it, or use cgneo read.`,
          );
        // A file that has gone since it was chosen would look like a server that is down.
        const body = new Blob([await file.arrayBuffer()]);
        const reply = await request("documents/upload", {
          query: { ...query, name: file.name },
          body,
        });
        const job = await reply.json();
        sent.set(job.id, { file, query });
        latest = [...latest.filter(({ id }) => id !== job.id), job];
        unsent.delete(own);
      } catch (error) {
        own.outcome = { errors: [error.message], notes: [] };
      }
      showJobs(latest);
      changed();
    });
  }
  showJobs(latest);
}

function dismiss(...jobs) {
  return attempt("documents", async () => {
    for (const job of jobs) {
      if (!unsent.delete(job)) await post("jobs/dismiss", { id: job.id });
      sent.delete(job.id);
    }
    changed();
  });
}

/** What the user can do about a failure, without a terminal. */
function remedies(job) {
  const { file, query } = sent.get(job.id) ?? {};
  const again = (more) => (dismiss(job), upload([file], { ...query, ...more }));
  const has = (words) => job.outcome.errors.some((error) => error.includes(words));
  if (has("--starter")) {
    const onclick = () =>
      attempt("documents", () => post("starter").then(() => (file ? again({}) : dismiss(job))));
    return h("button", { onclick }, "Start from the bundled examples");
  }
  if (!file) return null;
  if (job.outcome.clashes) {
    const choice = (existing, verb) => h("button", { onclick: () => again({ existing }) }, verb);
    return h(
      "p",
      { class: "inline" },
      choice("replace", "Replace it"),
      choice("keep", "Keep both"),
    );
  }
  if (!has("--text-column")) return null;
  const input = h("input", {
    type: "text",
    "aria-label": "Text column",
    placeholder: "Text column",
    required: "",
  });
  const form = h("form", { class: "joined" }, input, h("button", {}, "Read it"));
  return onSubmit(form, () => again({ text_column: input.value }));
}

function standing({ state, task, outcome }) {
  if (state === "stopped") return "Stopped. The documents that were stored by then stay.";
  if (!outcome) return task ? `${task}…` : state === "sending" ? "Sending…" : "Waiting";
  const { documents, sentences, unchanged, errors } = outcome;
  if (documents)
    return `Read ${counted(sentences, "sentence")} in ${counted(documents, "document")}.`;
  return unchanged ? "Already read, and unchanged." : !errors.length && "Nothing was read.";
}

function row(job) {
  const { name, outcome, done, state } = job;
  const worded = (text) =>
    capitalised(text.replace(`${name}: `, "").replace("text with --text-column,", "text column"));
  return h(
    "li",
    { "data-state": outcome?.errors.length ? "failed" : state },
    h(
      "div",
      {},
      h("b", {}, name),
      h("p", { class: "quiet" }, standing(job)),
      !outcome && state === "running" && h("progress", { value: done || null }),
      outcome?.errors.map((error) => h("p", { class: "fault" }, worded(error))),
      outcome?.notes.map((note) => h("p", { class: "quiet" }, worded(note))),
      outcome && remedies(job),
    ),
    outcome?.first && h("a", { href: route("document", { id: outcome.first }) }, "Open"),
    (outcome || state !== "sending") &&
      h("button", { class: "plain", onclick: () => dismiss(job) }, outcome ? "Dismiss" : "Stop"),
  );
}

const shown = () => [
  ...latest.filter(({ kind, outcome }) => kind === "read" || outcome?.errors.length),
  ...unsent,
];

/** A row that has not changed stays as it is, so that typing in it is not disturbed. */
export function showJobs(jobs) {
  latest = jobs;
  const wanted = shown();
  for (const [id, { element }] of rows) {
    if (!wanted.some((job) => job.id === id)) (element.remove(), rows.delete(id));
  }
  for (const job of wanted) {
    const [state, old] = [JSON.stringify(job), rows.get(job.id)];
    if (old?.state === state) continue;
    const element = row(job);
    if (old) old.element.replaceWith(element);
    else $("jobs").append(element);
    rows.set(job.id, { state, element });
  }
  $("jobs-card").hidden = !wanted.length;
  const ended = wanted.filter(({ outcome }) => outcome);
  const failed = ended.filter(({ outcome }) => outcome.errors.length).length;
  fill(
    $("jobs-done"),
    `${ended.length} of ${wanted.length} done`,
    failed > 0 && `, ${failed} with faults`,
  );
}

/** The files of a dropped folder, but for the hidden ones. */
async function filesIn(entry) {
  if (entry.isFile) return [await new Promise((use, fail) => entry.file(use, fail))];
  const [reader, found] = [entry.createReader(), []];
  const next = () => new Promise((use, fail) => reader.readEntries(use, fail));
  for (let some = await next(); some.length; some = await next()) {
    for (const member of some)
      if (!member.name.startsWith(".")) found.push(...(await filesIn(member)));
  }
  return found;
}

$("clear-jobs").addEventListener("click", () =>
  dismiss(...shown().filter(({ outcome }) => outcome)),
);
// A file that is dropped anywhere is read. The browser would otherwise leave the page for it.
for (const name of ["dragover", "dragleave", "drop"]) {
  addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", name === "dragover");
    if (name !== "drop") return;
    const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
    const dropped = items.map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesIn(entry) : item.getAsFile();
    });
    if ($("documents").hidden) go("documents", {});
    attempt("documents", async () => upload((await Promise.all(dropped)).flat()));
  });
}
