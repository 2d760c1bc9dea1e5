// Building the page. Strings only ever become text nodes, so users' text is never markup.

export const $ = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== null && value !== false) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

export const h = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const fill = (element, ...children) => element.replaceChildren(...present(children));

export const classes = (...names) => names.filter(Boolean).join(" ");

export const counted = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const capitalised = (text) =>
  text.replace(/^\p{Ll}+(?= |$)/u, (word) => word[0].toUpperCase() + word.slice(1));

export const clipped = (text, most) =>
  [...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text;

/** The API's offsets count code points, where JavaScript's count UTF-16 units. */
export const stretch = (text, start, end) => Array.from(text).slice(start, end).join("");

/** A link out, if the address is a web one. Documents and corrections can hold any other. */
export function outward(address, label) {
  if (!/^https?:\/\//i.test(address ?? "")) return h("span", {}, label);
  return h("a", { href: address, target: "_blank", rel: "noopener noreferrer" }, label);
}

export const resource = (iri) =>
  outward(iri, iri.replace(/^http:\/\/dbpedia\.org\/(?:(r)esource|(o)ntology)\//, "db$1$2:"));

export const phrased = ({ subject, predicate, object }) => [
  subject,
  " ",
  h("span", { class: "predicate" }, predicate),
  " ",
  object,
];

export const stances = (statement) =>
  ["negated", "hedged"].map(
    (name) =>
      statement[name] &&
      h("span", { class: `badge ${name}` }, (name === "hedged" && statement.modality) || name),
  );

/** The address of a view, with what it should show. */
export const route = (view, parameters) => `#${view}?${new URLSearchParams(parameters)}`;

/** Put what an open view now shows into the address, without opening it again. */
export function remember(view, parameters) {
  if (!$(view).hidden) history.replaceState(null, "", route(view, parameters));
}

/** Tell the open view that the memory has changed. */
export const changed = () => dispatchEvent(new Event("memory-changed"));

export function debounced(action, milliseconds = 180) {
  let timer = null;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}

export function go(view, parameters) {
  const before = location.hash;
  location.hash = route(view, parameters);
  if (location.hash === before) dispatchEvent(new HashChangeEvent("hashchange"));
}

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
  return form;
}

export function notify(view, message, bad = false) {
  const notice = $(`${view}-notice`);
  notice.textContent = message ?? "";
  notice.hidden = !message;
  notice.classList.toggle("bad", bad);
}

const running = {};

/** Do a view's request, showing that it is busy meanwhile and why it failed if it does. */
export async function attempt(view, work) {
  running[view] = (running[view] ?? 0) + 1;
  $(view).classList.add("busy");
  notify(view, null);
  try {
    await work();
  } catch (error) {
    notify(view, error.message, true);
    if (error.message.includes("--starter"))
      dispatchEvent(new CustomEvent("untaught", { detail: view }));
  } finally {
    $(view).classList.toggle("busy", --running[view] > 0);
  }
}

/** Guards a series of requests, so that a slow reply or refusal never covers a later one. */
export function latestOnly() {
  let latest = 0;
  return async (request, use) => {
    const turn = ++latest;
    let reply;
    try {
      reply = await request;
    } catch (error) {
      if (turn === latest) throw error;
    }
    if (turn === latest) await use(reply);
  };
}
