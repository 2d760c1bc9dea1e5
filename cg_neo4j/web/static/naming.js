// Correcting an entity's names and its link, with suggestions while the user types.

import { get, post } from "./api.js";
import {
  attempt,
  changed,
  counted,
  debounced,
  fill,
  h,
  latestOnly,
  onSubmit,
  resource,
} from "./dom.js";
import { typeBadge } from "./things.js";

const SUGGESTED = 5;
/** The editor that is open, which stays so when its entity is drawn again. */
let unfolded = null;

const row = (label, ...buttons) => h("li", {}, h("span", {}, label), buttons);

/** A folded editor. `build` gets `act`, which makes a button, and `send`, which posts at once. */
function editor(key, summary, build, onOpen) {
  const [fault, fields] = [h("p", { class: "fault", role: "alert" }), h("fieldset")];
  const send = async (path, body, otherwise) => {
    fields.disabled = true;
    fill(fault);
    try {
      await post(path, body);
      changed();
      await onOpen?.();
    } catch (error) {
      fill(fault, error.message, " ", error.status === 404 && otherwise);
    }
    fields.disabled = false;
  };
  const act = (verb, path, body) =>
    h("button", { class: "plain", type: "button", onclick: () => send(path, body) }, verb);
  fill(fields, build(act, send), fault);
  const ontoggle = ({ target }) => {
    if (target.open || unfolded === key) unfolded = target.open ? key : null;
    if (target.open && onOpen) attempt("explore", onOpen);
  };
  return h(
    "details",
    { ontoggle, open: unfolded === key && "" },
    h("summary", {}, summary),
    fields,
  );
}

function entry(placeholder, verb, use, suggest) {
  const input = h("input", { type: "text", placeholder, "aria-label": placeholder, required: "" });
  const [list, suggesting] = [h("ul", { class: "rows tight suggestions" }), latestOnly()];
  const offer = () =>
    suggesting(input.value.trim() ? suggest(input.value.trim()) : [], (rows) => fill(list, rows));
  input.addEventListener(
    "input",
    debounced(() => offer().catch(() => fill(list))),
  );
  const form = h("form", { class: "joined" }, input, h("button", {}, verb));
  return [onSubmit(form, () => use(input.value.trim())), list];
}

export function aliasEditor({ id }, aliases) {
  const summary = aliases.length
    ? `Merged with ${aliases.map(({ name }) => name).join(", ")}`
    : "Merge another name";
  return editor(`names ${id}`, summary, (act, send) => {
    const suggest = async (phrase) => {
      const found = await get("terms", { phrase, limit: SUGGESTED });
      return (found.length ? found : await get("terms/resembling", { phrase }))
        .filter((one) => one.id !== id)
        .map((one) =>
          row(
            [one.name, " ", typeBadge(one.type)],
            act("Merge", "aliases/merge", { alias: one.id, into: id }),
          ),
        );
    };
    const merge = (alias) =>
      send(
        "aliases/merge",
        { alias, into: id, known: true },
        act("Merge it for text to come", "aliases/merge", { alias, into: id }),
      );
    const parts = aliases.map((one) =>
      row(one.name, act("Part", "aliases/part", { alias: one.id })),
    );
    return [
      h("ul", { class: "rows tight" }, parts),
      entry("Another name for it", "Merge", merge, suggest),
    ];
  });
}

export function linkEditor({ id: phrase, iri: linked }) {
  const choices = h("ul", { class: "rows tight" });
  let act = null;
  const offered = ({ candidates }) =>
    candidates
      .filter(({ iri }) => iri !== linked)
      .slice(0, SUGGESTED)
      .map(({ iri }) => row(resource(iri), act("Link", "links/relink", { phrase, iri })));
  const offer = async () => {
    const found = await get("links", { phrase });
    const never = found.corrections.some(({ banned, iri }) => banned && !iri);
    const corrected = never
      ? "It is never linked"
      : counted(found.corrections.length, "correction");
    fill(
      choices,
      offered(found),
      found.corrections.length > 0 && row(corrected, act("Withdraw", "links/undo", { phrase })),
      !never &&
        row(
          linked ? "Remove this link, and make no other" : "Keep it without a link",
          act("Never link", "links/unlink", { phrase }),
        ),
    );
  };
  const build = (made, send) => {
    act = made;
    const suggest = (typed) =>
      get("links", { phrase: typed.replace(/^db[ro]:|^.*[/#]/, "").replaceAll("_", " ") }).then(
        offered,
      );
    const link = (iri) =>
      send(
        "links/relink",
        { phrase, iri, known: true },
        act("Link anyway", "links/relink", { phrase, iri }),
      );
    return [choices, entry("A name, an IRI, or dbr:Name", "Link", link, suggest)];
  };
  return editor(`link ${phrase}`, linked ? "Correct the link" : "Link to a resource", build, offer);
}
