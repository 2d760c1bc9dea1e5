// What was done in the Teach view, to undo and to redo: verdicts, and moves from text to text.

export class Trail {
  #done = [];
  #undone = [];

  get last() {
    return this.#done.at(-1);
  }

  get next() {
    return this.#undone.at(-1);
  }

  add(step) {
    this.#done.push(step);
    this.branch();
  }

  /** Something new was done, so what was undone before it cannot be redone. */
  branch() {
    this.#undone = [];
  }

  drop() {
    this.#done.pop();
  }

  back(more = {}) {
    this.#undone.push({ ...this.#done.pop(), ...more });
  }

  forward(more = {}) {
    this.#done.push({ ...this.#undone.pop(), ...more });
  }
}
