// Shows the view that the address names, passes it keys, and keeps it abreast of the memory.
//
// A view may export `open(parameters)`, `key(event)`, `refresh(status, jobs)`, which is called at
// each poll, and `reload()`, which is called when the memory has changed.

import { get, post } from "./api.js";
import * as ask from "./ask.js";
import * as opened from "./document.js";
import * as documents from "./documents.js";
import { $, attempt, counted, h } from "./dom.js";
import { refreshDrift } from "./drift.js";
import * as episode from "./episode.js";
import * as explore from "./explore.js";
import * as exports from "./export.js";
import * as schema from "./schema.js";
import * as teach from "./teach.js";

const [IDLE_MILLISECONDS, BUSY_MILLISECONDS] = [2000, 500];
const views = {
  documents,
  document: opened,
  explore,
  ask,
  schema,
  teach,
  episode,
  export: exports,
};
let [view, timer, seen, polling, again] = [documents, null, null, false, false];

function navigate() {
  const [wanted, query] = location.hash.slice(1).split(/\?(.*)/s);
  const name = Object.hasOwn(views, wanted) ? wanted : "documents";
  for (const own of Object.keys(views)) $(own).hidden = own !== name;
  for (const link of document.querySelectorAll("nav a"))
    link.ariaCurrent = [`#${name}`, `#${name}s`].includes(link.hash) ? "page" : null;
  document.title = `${document.querySelector("nav [aria-current]").textContent} · cgneo`;
  if (name !== "document" || view !== opened) scrollTo(0, 0);
  view = views[name];
  view.open?.(Object.fromEntries(new URLSearchParams(query)));
  poll();
}

/** A hidden tab asks nothing, so that an idle database can still stop itself. */
async function poll() {
  if (polling) again = true;
  if (document.hidden || polling) return;
  [polling, again] = [true, false];
  clearTimeout(timer);
  let active = [];
  try {
    const [held, jobs] = await Promise.all([get("status"), get("jobs")]);
    active = jobs.filter(({ outcome }) => !outcome);
    $("holdings").textContent =
      `${counted(held.documents, "document")} · ${counted(held.sentences, "sentence")}`;
    const [before, now] = [
      seen,
      JSON.stringify([held, jobs.findLast(({ outcome }) => outcome)?.id]),
    ];
    seen = now;
    const renewed = before && before !== now && view.reload?.();
    await Promise.all([renewed, view.refresh?.(held, jobs), refreshDrift(held, active)]);
  } catch (error) {
    // The banner tells of an outage, and the next poll tries again.
    console.warn(error);
  }
  polling = false;
  timer = setTimeout(poll, again ? 0 : active.length ? BUSY_MILLISECONDS : IDLE_MILLISECONDS);
}

addEventListener("hashchange", navigate);
addEventListener("memory-changed", () => {
  view.reload?.()?.catch(console.warn);
  poll();
});
// A request that failed for want of examples names a command. This does the same.
addEventListener("untaught", ({ detail: name }) => {
  const onclick = () => attempt(name, () => post("starter").then(navigate));
  $(`${name}-notice`).append(" ", h("button", { onclick }, "Start from the bundled examples"));
});
document.addEventListener("visibilitychange", poll);
// The second click of a double one would repeat a change, or hit the button that took its place.
addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest("button:not(.repeats)")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);
addEventListener("keydown", (event) => {
  const typing = event.target.matches("input, textarea, select");
  if (typing && event.key === "Escape") event.target.blur();
  const pressing = event.target.matches("button, a, summary") && ["Enter", " "].includes(event.key);
  const chord =
    event.altKey || ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() !== "z");
  // A held Enter would accept sentences that nobody has looked at.
  const held = event.repeat && !event.key.startsWith("Arrow");
  if (!typing && !pressing && !chord && !held && view.key?.(event)) event.preventDefault();
});
navigate();
