// Shows the view that the address names, passes it keys, and keeps it abreast of the memory.

import { get } from "./api.js";
import * as ask from "./ask.js";
import { $, counted } from "./dom.js";
import * as episode from "./episode.js";
import * as explore from "./explore.js";
import * as exports from "./export.js";
import * as teach from "./teach.js";

const POLL_MILLISECONDS = 2000;
const views = { teach, explore, ask, episode, export: exports };
let [view, timer] = [teach, null];

function navigate() {
  const [wanted, query] = location.hash.slice(1).split("?");
  const name = Object.hasOwn(views, wanted) ? wanted : "teach";
  for (const link of document.querySelectorAll("nav a")) {
    const current = link.hash === `#${name}`;
    link.ariaCurrent = current ? "page" : null;
    $(link.hash.slice(1)).hidden = !current;
  }
  view = views[name];
  view.open?.(Object.fromEntries(new URLSearchParams(query)));
  poll();
}

/** A hidden tab asks nothing, so that an idle database can still stop itself. */
async function poll() {
  if (document.hidden) return;
  try {
    const held = await get("status");
    $("holdings").textContent =
      `${counted(held.examples, "example")} · ${counted(held.sentences, "sentence")} read`;
    await view.refresh?.(held);
  } catch (error) {
    // The banner tells of an outage, and the next poll tries again.
    console.warn(error);
  }
  clearTimeout(timer);
  timer = setTimeout(poll, POLL_MILLISECONDS);
}

addEventListener("hashchange", navigate);
addEventListener("memory-changed", poll);
document.addEventListener("visibilitychange", poll);
addEventListener("keydown", (event) => {
  const typing = event.target.matches("input");
  if (typing && event.key === "Escape") event.target.blur();
  const pressing = event.target.matches("button, a, summary") && ["Enter", " "].includes(event.key);
  const chord = event.altKey || ((event.ctrlKey || event.metaKey) && event.key !== "z");
  // A held Enter would accept sentences that nobody has looked at.
  const held = event.repeat && !event.key.startsWith("Arrow");
  if (!typing && !pressing && !chord && !held && view.key?.(event)) event.preventDefault();
});
navigate();
