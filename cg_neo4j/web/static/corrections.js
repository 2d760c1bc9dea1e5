// Corrections to the stored graph. They are sent in turn, and each can be undone and redone.

import { post } from "./api.js";
import { $, changed, fill, h } from "./dom.js";

const SHOWN_MILLISECONDS = 10_000;
const [done, undone] = [[], []];
let [line, timer] = [Promise.resolve(), null];

function tell(message, { verb, action, bad = false, lasting = false } = {}) {
  const close = () => ($("toast").hidden = true);
  fill(
    $("toast"),
    h("span", {}, message),
    verb && h("button", { class: "plain", onclick: action }, verb),
    h("button", { class: "plain", "aria-label": "Close", onclick: close }, "×"),
  );
  $("toast").hidden = false;
  $("toast").classList.toggle("bad", bad);
  clearTimeout(timer);
  if (!bad && !lasting) timer = setTimeout(close, SHOWN_MILLISECONDS);
}

function inTurn(work) {
  line = line
    .then(work)
    .catch((error) => tell(`Not saved. ${error.message}`, { bad: true }))
    .finally(changed);
  return line;
}

async function send(correction) {
  tell(`Saving: ${correction.said}…`, { lasting: true });
  const { step } = await post(`corrections/${correction.kind}`, correction.body);
  done.push({ ...correction, step });
  tell(`Saved: ${correction.said}.`, { verb: "Undo", action: undo });
}

/** `said` is the correction in words, such as "Lumo is a Company". */
export const correct = (kind, body, said) =>
  inTurn(() => ((undone.length = 0), send({ kind, body, said })));

export const undo = () =>
  inTurn(async () => {
    const last = done.pop();
    if (!last) return tell("There is nothing to undo.");
    tell(`Undoing: ${last.said}…`, { lasting: true });
    await post("corrections/undo", { step: last.step }).catch((error) => {
      if (!error.status || error.status >= 500) done.push(last);
      throw error;
    });
    undone.push(last);
    tell(`Undone: ${last.said}.`, { verb: "Redo", action: redo });
  });

export const redo = () =>
  inTurn(() => (undone.length ? send(undone.pop()) : tell("There is nothing to redo.")));

export function key({ key, shiftKey }) {
  if (key.toLowerCase() !== "z") return false;
  (shiftKey ? redo : undo)();
  return true;
}

/** The button that rejects a typed relation. A fact is mended by correcting its parse. */
export function rejecter({ subject, label, object, typed }, terms) {
  const said = `${terms[subject].name} ${label} ${terms[object].name}`;
  const onclick = ({ currentTarget }) => {
    currentTarget.disabled = true;
    correct("reject", { subject, property: label, object }, `“${said}” is rejected`);
  };
  return (
    typed && h("button", { class: "plain", "aria-label": `Reject ${said}`, onclick }, "Reject")
  );
}
