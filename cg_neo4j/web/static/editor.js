// Turns clicks, drags and keys on a drawing into edits of its sketch.

import { svg } from "./dom.js";
import { Drawing } from "./drawing.js";
import { cycle, join, kindsOf, nodeAt, setKind, toggleEdge } from "./sketch.js";

export class Editor {
  sketch = null;
  /** While it is set, as during a save, nothing can be edited. */
  locked = false;
  #earlier = [];
  #later = [];
  #selection = null;
  #arrowFrom = null;
  #cycling = null;
  #drawing;
  #changed;

  /** `changed` is called after each edit, or with the reason why one was refused. */
  constructor(element, changed) {
    this.#drawing = new Drawing(element);
    this.#changed = changed;
    element.addEventListener("pointerdown", (event) => this.#press(event));
  }

  get edited() {
    return this.#earlier.length > 0;
  }

  get redoable() {
    return this.#later.length > 0;
  }

  /** Show a sketch, and on top of it the edits that were made to it before, if any. */
  open(sketch, edited = null) {
    [this.sketch, this.#earlier] = edited ? [edited, [sketch]] : [sketch, []];
    this.#later = [];
    this.#selection = this.#arrowFrom = this.#cycling = null;
    this.#draw();
  }

  undo() {
    this.#step(this.#earlier, this.#later);
  }

  redo() {
    this.#step(this.#later, this.#earlier);
  }

  #step(from, to) {
    to.push(this.sketch);
    this.sketch = from.pop();
    this.#arrowFrom = this.#cycling = null;
    this.#draw();
    this.#changed();
  }

  /** Handle a key, and say whether it was one of the editor's. */
  key({ key, shiftKey }) {
    if (!this.sketch || this.locked) return false;
    const move = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const at = this.#selection?.head;
    if (move) {
      const head = Math.max(
        0,
        Math.min(this.sketch.tokens.length - 1, at === undefined ? 0 : at + move),
      );
      this.#selection = { head, anchor: shiftKey ? (this.#selection?.anchor ?? head) : head };
    } else if (key === "Escape") this.#selection = this.#arrowFrom = null;
    else if (at === undefined) return false;
    else if (key === " ") this.#cycle(at);
    else if (key.toLowerCase() === "j") this.#edit((sketch) => join(sketch, ...this.#span()));
    else if (key.toLowerCase() === "e") this.#arrow(nodeAt(this.sketch, at)?.first);
    else if (/^\d$/.test(key) && key <= kindsOf(this.sketch).length) {
      this.#edit((sketch) => setKind(sketch, ...this.#span(), kindsOf(sketch)[key - 1] ?? null));
    } else return false;
    this.#draw();
    // Escape goes on to the browser, which closes the list of keys with it.
    return key !== "Escape";
  }

  #span() {
    return [this.#selection.anchor, this.#selection.head].sort((a, b) => a - b);
  }

  #edit(change) {
    this.#arrowFrom = this.#cycling = null;
    try {
      const next = change(this.sketch);
      if (next !== this.sketch)
        [this.#earlier, this.#later] = [[...this.#earlier, this.sketch], []];
      this.sketch = next;
      this.#changed();
    } catch (error) {
      this.#changed(error.message);
    }
  }

  /** Clicks in a row count as one edit, so that the kinds passed on the way disturb no arrow. */
  #cycle(token) {
    const again =
      this.#cycling?.token === token && this.#cycling.times % (kindsOf(this.sketch).length + 1);
    const times = again ? this.#cycling.times + 1 : 1;
    if (again) this.sketch = this.#earlier.pop();
    this.#edit((sketch) => cycle(sketch, token, times));
    this.#cycling = { token, times };
  }

  #arrow(node) {
    const from = this.#arrowFrom;
    if (from === null || node === undefined) this.#arrowFrom = node ?? null;
    else this.#edit((sketch) => toggleEdge(sketch, from, node));
  }

  #press(down) {
    if (down.button !== 0 || this.locked) return;
    const start = this.#under(down);
    const picture = this.#drawing.element.firstChild;
    const local = ({ clientX, clientY }) => {
      const { left, top } = picture.getBoundingClientRect();
      return [clientX - left, clientY - top];
    };
    const [x1, y1] = local(down);
    const thread = svg("line", { class: "thread", x1, y1, x2: x1, y2: y1 });
    if (start.handle) picture.append(thread);
    let head = start.token;
    const listening = new AbortController();
    const on = (name, listener) => addEventListener(name, listener, { signal: listening.signal });
    on("pointermove", (event) => {
      local(event).forEach((value, axis) => thread.setAttribute(axis ? "y2" : "x2", value));
      if (start.token === undefined) return;
      head = this.#under(event).token ?? head;
      picture.querySelectorAll(".token").forEach((token, at) => {
        token.classList.toggle(
          "selected",
          Math.min(start.token, head) <= at && at <= Math.max(start.token, head),
        );
      });
    });
    on("pointercancel", () => (listening.abort(), this.#draw()));
    on("pointerup", (event) => {
      listening.abort();
      this.#release(start, this.#under(event), head, event.altKey);
      this.#draw();
    });
  }

  #release(start, end, head, splitting) {
    this.#selection = null;
    if (start.handle && start.node !== end.node) {
      this.#arrowFrom = start.node;
      this.#arrow(end.node);
    } else if (start.handle || this.#arrowFrom !== null) this.#arrow(end.node);
    else if (start.arc) this.#edit((sketch) => toggleEdge(sketch, +start.arc.from, +start.arc.to));
    else if (start.token !== undefined) {
      if (head === start.token && !splitting) this.#cycle(head);
      else
        this.#edit((sketch) =>
          join(sketch, Math.min(start.token, head), Math.max(start.token, head)),
        );
    }
  }

  #under({ clientX, clientY }) {
    const part = document.elementFromPoint(clientX, clientY)?.closest(".editable g");
    if (!part) return {};
    if (part.matches(".arc")) return { arc: part.dataset };
    if (!part.matches(".token"))
      return { node: +part.dataset.node, handle: part.matches(".handle") };
    return { token: +part.dataset.token, node: nodeAt(this.sketch, +part.dataset.token)?.first };
  }

  #draw() {
    const [first, last] = this.#selection ? this.#span() : [0, -1];
    const selected = Array.from({ length: last - first + 1 }, (_, at) => first + at);
    const lit = this.#arrowFrom === null ? null : nodeAt(this.sketch, this.#arrowFrom);
    this.#drawing.show(this.sketch, { selected, lit });
  }
}
