// Teaching on a document's text: selecting words, clicking a mention, and dragging between two.

import { get } from "./api.js";
import { $, debounced, fill, h } from "./dom.js";
import { relationMenu, wordsMenu } from "./menus.js";

const WORD = /[\p{L}\p{N}\p{M}]/u;
const menu = $("menu");
/** `source` is a mention that waits for the other end of its relation. */
let [text, current, source, pressed, turn] = [null, null, null, false, 0];

export function closeMenu() {
  [menu.hidden, source] = [true, null];
  turn++;
  text?.classList.remove("relating");
  CSS.highlights?.delete("chosen");
}

const spanOf = ({ dataset }) => [Number(dataset.start), Number(dataset.end)];

function place(box) {
  const height = menu.offsetHeight;
  const above = box.bottom + height + 16 > innerHeight && box.top > height + 70;
  menu.style.setProperty("--left", `${box.left + scrollX}px`);
  menu.style.setProperty("--top", `${scrollY + (above ? box.top - height - 8 : box.bottom + 8)}px`);
}

/** `build` is given what was taught so far, and gives the menu's content. */
async function openMenu(near, build) {
  closeMenu();
  const [own, box] = [turn, near.getBoundingClientRect()];
  const schema = await get("schema").catch(() => ({ types: {}, relations: [] }));
  if (own !== turn) return;
  fill(
    menu,
    build({ opened: current(), schema, close: () => (getSelection().empty(), closeMenu()) }),
  );
  menu.hidden = false;
  place(box);
  // Typing in the menu ends the browser's own selection.
  if (near instanceof Range) CSS.highlights?.set("chosen", new Highlight(near));
  if (matchMedia("(hover: hover)").matches)
    menu.querySelector("input")?.focus({ preventScroll: true });
}

function onMention(mention) {
  if (source && source.dataset.term !== mention.dataset.term) return onPair(source, mention);
  const relate = () => {
    closeMenu();
    source = mention;
    text.classList.add("relating");
    fill(
      menu,
      h("p", {}, "Now choose the entity at the other end. ", h("kbd", {}, "Esc"), " cancels."),
    );
    menu.hidden = false;
    place(mention.getBoundingClientRect());
    mention.focus();
  };
  openMenu(mention, (context) => wordsMenu(context, spanOf(mention), relate));
}

function onPair(from, to) {
  const ends = [from, to].map(spanOf);
  const whole = [Math.min(...ends.flat()), Math.max(...ends.flat())];
  const together =
    from.closest(".sentence") === to.closest(".sentence") && whole[1] - whole[0] < 60;
  const asOne = () => openMenu(to, (context) => wordsMenu(context, whole));
  getSelection().empty();
  openMenu(to, (context) => relationMenu(context, ends, together && asOne));
}

/** The selection as whole words of the sentence in which it starts, or null. */
function selected() {
  const selection = getSelection();
  if (selection.isCollapsed || !text.contains(selection.anchorNode)) return null;
  const range = selection.getRangeAt(0).cloneRange();
  for (const sentence of text.querySelectorAll(".sentence")) {
    if (!range.intersectsNode(sentence)) continue;
    const letters = Array.from(sentence.textContent);
    const offset = (node, at) => {
      const before = new Range();
      before.selectNodeContents(sentence);
      before.setEnd(node, at);
      return Math.min(Array.from(before.toString()).length, letters.length);
    };
    let start = offset(range.startContainer, range.startOffset);
    let end = offset(range.endContainer, range.endOffset);
    const isWord = (at) => WORD.test(letters[at] ?? "");
    while (start < end && /[\s"“”‘’'(),.;:]/.test(letters[start])) start++;
    while (start < end && /[\s"“”‘’'(),.;:!?]/.test(letters[end - 1])) end--;
    if (start === end) continue;
    while (isWord(start) && isWord(start - 1)) start--;
    while (isWord(end - 1) && isWord(end)) end++;
    return [range, [start, end].map((at) => at + Number(sentence.dataset.start))];
  }
  return null;
}

function onSelection() {
  const [range, span] = selected() ?? [];
  if (range) openMenu(range, (context) => wordsMenu(context, span));
  return Boolean(range);
}

function press(down) {
  if (down.button !== 0) return;
  const under = ({ clientX, clientY }) =>
    document.elementFromPoint(clientX, clientY)?.closest(".mention");
  const from = down.target.closest(".mention");
  const other = (event) => {
    const to = from && under(event);
    return to && to.dataset.term !== from.dataset.term ? to : null;
  };
  const listening = new AbortController();
  const on = (name, listener) => addEventListener(name, listener, { signal: listening.signal });
  const thread = $("thread");
  const end = () => (
    listening.abort(),
    (pressed = false),
    document.body.classList.remove("threading")
  );
  pressed = true;
  // A press on selected words would drag them away as text.
  if (!down.shiftKey && down.pointerType === "mouse" && down.detail < 2) getSelection().empty();
  on("pointermove", (event) => {
    const ends = { x1: down.clientX, y1: down.clientY, x2: event.clientX, y2: event.clientY };
    for (const [name, value] of Object.entries(ends)) thread.setAttribute(name, value);
    const away = Math.abs(ends.x2 - ends.x1) + Math.abs(ends.y2 - ends.y1) > 8;
    document.body.classList.toggle("threading", Boolean(from) && away && under(event) !== from);
  });
  on("pointercancel", end);
  on("pointerup", (event) => {
    end();
    if (other(event)) onPair(from, other(event));
    else if (onSelection()) return;
    else if (from) onMention(from);
    else closeMenu();
  });
}

/** `opened` gives the API's record of the document that the element shows. */
export function annotate(element, opened) {
  [text, current] = [element, opened];
  text.addEventListener("pointerdown", press);
  text.addEventListener("keydown", (event) => {
    if (!["Enter", " "].includes(event.key) || !event.target.matches(".mention")) return;
    event.preventDefault();
    onMention(event.target);
  });
  // A finger or the keyboard selects with no release to wait for.
  document.addEventListener(
    "selectionchange",
    debounced(() => pressed || onSelection(), 600),
  );
  addEventListener("pointerdown", ({ target }) => {
    if (!menu.contains(target) && !(source && target.closest(".mention"))) closeMenu();
  });
  addEventListener(
    "keydown",
    ({ key }) => key === "Escape" && (getSelection().empty(), closeMenu()),
  );
  addEventListener("hashchange", closeMenu);
}
