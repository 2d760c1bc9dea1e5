// The Teach view: a draft, the verdicts on it, and what to teach next.

import { get, post } from "./api.js";
import {
  $,
  attempt,
  changed,
  classes,
  clipped,
  fill,
  h,
  latestOnly,
  notify,
  onSubmit,
  phrased,
  remember,
  route,
  stances,
} from "./dom.js";
import { Drawing } from "./drawing.js";
import { Editor } from "./editor.js";
import { showLearning } from "./score.js";
import { fromRecord, kindsOf, toRecord } from "./sketch.js";
import { Trail } from "./trail.js";
import * as unsaved from "./unsaved.js";

const SHOWN = 6;
const form = $("teach-form");
const theirs = new Drawing($("theirs"));
const editor = new Editor($("sketch"), (refusal) => {
  notify("teach", refusal, true);
  if (editor.edited) (unsaved.keep(draft, editor.sketch), trail.branch());
  else unsaved.drop(draft);
  render();
});
const [drafting, queueing] = [latestOnly(), latestOnly()];
const trail = new Trail();
const passed = new Set();
let [draft, conflict, queue, queuedFor, status] = [null, null, null, null, null];

const topic = () => form.elements.topic.value;
const topicOf = (record) => (record.edges ? "sentences" : "queries");
const upcoming = () =>
  (queue ?? []).filter(({ text }) => !passed.has(text) && text !== draft?.text);
const settled = () => draft.replayed && !editor.edited;

function show(next, kept = next && unsaved.find(next)) {
  [draft, conflict] = [kept?.draft ?? next, null];
  if (draft) form.elements.topic.value = topicOf(draft);
  $("teach-text").value = "";
  $("editor").hidden = !draft;
  if (draft) {
    editor.open(fromRecord(draft), kept?.sketch);
    if (draft.note && $("no-examples").hidden) notify("teach", draft.note);
    $("sketch").focus({ preventScroll: true });
  }
  remember("teach", { topic: topic(), text: draft?.text ?? "" });
  render();
}

function load(text, own = topic()) {
  const kept = unsaved.find({ text, edges: own === "sentences" });
  if (kept) return drafting(kept.draft, show);
  return attempt("teach", () => drafting(post(`${own}/draft`, { text }), show));
}

/** Leaving a text is a step of its own, so that an undo shows it before it touches its verdict. */
function leave() {
  if (draft && !(trail.last?.left === draft)) trail.add({ left: draft });
}

const move = (text) => (leave(), load(text));

function advance() {
  if (draft) passed.add(draft.text);
  const [next] = topic() === "sentences" ? upcoming() : [];
  if (next) return move(next.text);
  if (draft && !settled()) (leave(), show(null));
  $("teach-text").focus();
}

/** Send a verdict or an undo. Whatever goes wrong, the correction on the page stays. */
async function write(path, body, use) {
  editor.locked = true;
  await attempt("teach", async () => {
    try {
      const reply = await post(path, body);
      use(reply);
      queuedFor = null;
      changed();
    } catch (error) {
      if (error.status !== 409) throw new Error(`Not saved. ${error.message}`);
      if (path === "undo") {
        trail.drop();
        show(error.current);
        throw new Error(
          "That verdict was not undone: another has followed it elsewhere. This is how it stands.",
        );
      }
      conflict = error.current;
    }
  });
  editor.locked = false;
  render();
}

function judge(verdict) {
  const [judged, record] = [draft, toRecord(editor.sketch)];
  const path = `${topicOf(judged)}/${verdict}`;
  return write(path, { ...record, version: judged.version }, ({ step, draft: now }) => {
    trail.add({ step, path, record });
    unsaved.drop(judged);
    if (verdict === "accept") queue = queue?.filter(({ text }) => text !== judged.text);
    if (draft === judged) show(now);
  });
}

const verdictOn = ({ path, record }) =>
  `Your ${path.endsWith("accept") ? "saved example" : "rejection"} of “${clipped(record.text, 60)}”`;

const reopen = (record) => (record ? load(record.text, topicOf(record)) : show(null));

function undo() {
  const last = trail.last;
  if (draft && editor.edited) return editor.undo();
  if (last.left) {
    trail.back({ reached: draft });
    passed.delete(last.left.text);
    return reopen(last.left);
  }
  if (last.record.text !== draft?.text) return reopen(last.record);
  return write("undo", { step: last.step }, (restored) => {
    trail.back({ version: restored.version });
    show(restored);
    notify("teach", `${verdictOn(last)} was taken back. Redo restores it.`);
  });
}

function redo() {
  const next = trail.next;
  if (draft && editor.redoable) return editor.redo();
  if (next.left) {
    trail.forward();
    passed.add(next.left.text);
    return reopen(next.reached);
  }
  return write(next.path, { ...next.record, version: next.version }, ({ step, draft: now }) => {
    trail.forward({ step });
    show(now);
    notify("teach", `${verdictOn(next)} is restored.`);
  });
}

const actions = {
  accept: () => (settled() ? advance() : judge("accept")),
  reject: () => judge("reject"),
  skip: advance,
  undo,
  redo,
};

function act(name) {
  if (!editor.locked && !$(name).disabled && !$("teach").matches(".busy")) actions[name]();
}

function render() {
  const sentences = topic() === "sentences";
  $("teach-text").placeholder = sentences
    ? "Type a sentence"
    : "Type a question, or a keyword query";
  $("welcome").hidden = Boolean(draft);
  $("no-examples").hidden =
    !status || status[sentences ? "starter_examples" : "starter_queries"] > 0;
  $("starter-why").textContent = status?.[sentences ? "examples" : "query_examples"]
    ? "The learner knows only your own examples."
    : "There are no examples yet, so the learner has nothing to propose.";
  $("conflict").hidden = !conflict;
  if (conflict) theirs.show(fromRecord(conflict));
  $("accept").disabled = !draft || Boolean(conflict) || (sentences && !editor.sketch.nodes.length);
  $("reject").disabled = $("accept").disabled || !sentences || editor.edited;
  $("reject").hidden = !sentences;
  $("undo").disabled = !(draft && editor.edited) && !trail.last;
  $("redo").disabled = !(draft && editor.redoable) && !trail.next;
  $("stated-card").hidden = !draft?.statements?.length || editor.edited;
  if (draft) renderDraft();
  renderLists();
}

/** A statement, and under it its roles, its source or condition, and the edges that it makes. */
function accounted(one) {
  const parts = [
    ...one.roles,
    ...["source", "condition"].map((role) => ({ role, phrase: one[role] })),
  ]
    .filter(({ phrase }) => phrase)
    .map(({ role, phrase }) => `${role}: ${phrase}`);
  const edges = one.facts.map(({ subject, verb, object, time, place, amount, qualifiers }) =>
    [`${subject} → ${verb} → ${object}`, time, place, amount, ...qualifiers]
      .filter(Boolean)
      .join(" · "),
  );
  const details = [parts.join(" · "), ...edges.map((edge) => `Fact: ${edge}`)];
  return h(
    "li",
    { title: `Rule: ${one.rule}` },
    h(
      "div",
      {},
      h("span", {}, phrased(one)),
      details.map((line) => h("div", { class: "quiet" }, line)),
    ),
    stances(one),
  );
}

function renderDraft() {
  const proposed = draft.confidence
    ? `Proposed, with confidence ${draft.confidence.toFixed(2)}`
    : "Proposed";
  const untouched = draft.replayed ? "Replayed as taught" : draft.note ? "Blank" : proposed;
  $("standing").textContent = editor.edited ? "Corrected, not saved yet" : untouched;
  $("standing").className = classes("badge", editor.edited && "edited", settled() && "good");
  $("accept").firstChild.textContent = settled() ? "Next" : "Accept";
  fill(
    $("legend"),
    [...kindsOf(editor.sketch), "doubtful"].map((name) => h("span", { class: name }, name)),
  );
  fill($("stated"), (draft.statements ?? []).map(accounted));
  $("to-episode").hidden = !draft.edges || !draft.nodes.length;
  $("to-episode").href = route("episode", { text: draft.text });
}

function renderLists() {
  const row = (text, onclick, beside) =>
    h("li", {}, h("button", { class: "pick line", title: text, onclick }, text), beside);
  const kept = unsaved.all().filter((one) => one.draft.text !== draft?.text);
  $("unsaved-card").hidden = !kept.length;
  fill(
    $("unsaved"),
    kept.map((one) => {
      const discard = h(
        "button",
        { class: "plain", onclick: () => (unsaved.drop(one.draft), render()) },
        "Discard",
      );
      return row(one.draft.text, () => drafting(one.draft, show), discard);
    }),
  );
  const next = topic() === "sentences" ? upcoming().slice(0, SHOWN) : [];
  const empty =
    topic() === "queries"
      ? ["Type a query, or ", h("a", { href: "#ask" }, "ask one"), " and correct its subnet."]
      : queue
        ? ["No stored sentence is waiting. ", h("a", { href: "#documents" }, "Add a document"), "."]
        : "Weighing the stored sentences…";
  fill(
    $("queue"),
    next.map(({ text, confidence }) =>
      row(
        text,
        () => move(text),
        h("span", { class: "quiet number", title: "Confidence" }, confidence?.toFixed(2)),
      ),
    ),
    !next.length && h("li", { class: "quiet" }, h("span", {}, empty)),
  );
}

/** Called every few seconds while the view is open, with what the memory holds. */
export async function refresh(held) {
  const asked = topic();
  if (JSON.stringify(held) !== JSON.stringify(status)) {
    status = held;
    render();
  }
  const learning = await get(`${asked}/learning`);
  if (asked !== topic()) return;
  showLearning(asked, learning);
  const state = `${learning.fitted} ${held.sentences}`;
  if (asked === "sentences" && state !== queuedFor && (learning.activity !== "fitting" || !queue)) {
    queuedFor = state;
    queueing(get("sentences/queue", { limit: 100 }), (found) => {
      const first = !queue;
      queue = found;
      const idle = !draft && !$("teach-text").value && !$("teach").matches(".busy, [hidden]");
      if (first && idle && upcoming().length && topic() === "sentences") advance();
      else renderLists();
    }).catch(() => (queuedFor = null));
  }
}

export function open({ topic: wanted, text }) {
  if (wanted && wanted !== topic()) {
    form.elements.topic.value = wanted;
    show(null);
  }
  if (text && text !== draft?.text) move(text);
  else $(draft ? "sketch" : "teach-text").focus();
  render();
}

export function key(event) {
  const name = { enter: "accept", x: "reject", s: "skip", z: event.shiftKey ? "redo" : "undo" }[
    event.key.toLowerCase()
  ];
  if (name) act(name);
  else if (event.key === "/") $("teach-text").focus();
  else if (event.key === "?") $("keys").togglePopover();
  else return Boolean(draft) && editor.key(event);
  return true;
}

onSubmit(form, () =>
  $("teach-text").value.trim() ? move($("teach-text").value.trim()) : advance(),
);
form.querySelector(".switch").addEventListener("change", () => {
  const typed = $("teach-text").value;
  notify("teach", null);
  drafting(null, show).then(() => Object.assign($("teach-text"), { value: typed }).focus());
  changed();
});
for (const name of Object.keys(actions)) {
  $(name).addEventListener("click", () => {
    $("sketch").focus({ preventScroll: true });
    act(name);
  });
}
$("keep-theirs").addEventListener("click", () => {
  unsaved.drop(draft);
  show(conflict);
});
$("keep-mine").addEventListener("click", () => {
  unsaved.keep(conflict, editor.sketch);
  show(conflict);
});
$("starter").addEventListener("click", () =>
  attempt("teach", async () => {
    notify("teach", "Storing the bundled examples…");
    await post("starter");
    changed();
    if (draft && !editor.edited) await load(draft.text);
    notify("teach", "The bundled examples are stored.");
  }),
);
addEventListener("storage", () => {
  // Another tab that saved its own correction of this text has dropped the kept copy.
  if (draft && editor.edited && !unsaved.find(draft)) unsaved.keep(draft, editor.sketch);
  renderLists();
});
