// The header's word on what the corrections would change elsewhere, and on work under way.

import { get, post } from "./api.js";
import { $, changed, counted, fill, h } from "./dom.js";

let shown = null;

function show(message, verb, path, body) {
  if (shown === message) return;
  shown = message;
  const onclick = ({ currentTarget }) => {
    currentTarget.disabled = true;
    post(path, body).finally(() => ((shown = null), changed()));
  };
  fill($("drift"), message && h("span", {}, message), verb && h("button", { onclick }, verb));
  $("drift").hidden = !message;
}

function worded({ outdated, checked, differ, expected }) {
  const differently = "would now parse differently";
  if (checked >= outdated)
    return differ ? `${counted(differ, "other sentence")} ${differently}` : "";
  if (!differ) return `None of ${checked} sampled sentences ${differently}`;
  return `About ${counted(Number(expected.toPrecision(2)), "other sentence")} ${differently}`;
}

export async function refreshDrift(held, active) {
  const update = active.find(({ kind }) => kind === "update");
  if (update) {
    const message = `Updating the stored sentences: ${Math.floor(100 * (update.done ?? 0))}%`;
    return show(message, "Stop", "jobs/dismiss", { id: update.id });
  }
  if (active.length) return show(`Reading ${counted(active.length, "file")}`);
  if (!held.outdated_sentences) return show("");
  const { value, current, error } = await get("documents/drift");
  if (error) return show(`Could not compare the stored sentences: ${error}`);
  if (!current) return show("Checking what else would change…");
  show(worded(value), "Update", "documents/update");
}
