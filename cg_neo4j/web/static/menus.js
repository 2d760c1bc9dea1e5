// The menus over a document's text: a type and an antecedent for some words, a relation for two.

import { correct } from "./corrections.js";
import { clipped, h, onSubmit, stretch } from "./dom.js";
import { BUILT_IN, named, typeBadge, typeClass } from "./things.js";

function lookUp({ sentences, terms }, [start, end]) {
  const sentence = sentences.find((one) => one.start <= start && start < one.end);
  const mention = sentence.mentions.find((one) => one.start === start && one.end === end);
  const words = clipped(stretch(sentence.text, start - sentence.start, end - sentence.start), 60);
  return { words, mention, term: mention && terms[mention.term] };
}

function entry(placeholder, use) {
  const input = h("input", {
    type: "text",
    placeholder,
    "aria-label": placeholder,
    required: "",
    maxlength: 100,
  });
  const form = h("form", { class: "joined" }, input, h("button", {}, "Teach"));
  return onSubmit(form, () => input.value.trim() && use(input.value.trim()));
}

/** The document's entities, those that were named last before this place first. */
function antecedents({ sentences, terms }, start) {
  const distance = (mention) =>
    mention.start < start ? start - mention.start : 1e9 + mention.start;
  const mentions = sentences.flatMap((one) => one.mentions).filter((one) => one.start !== start);
  const ids = mentions.sort((a, b) => distance(a) - distance(b)).map(({ term }) => term);
  const things = sentences.flatMap((one) => one.claims.flatMap((c) => [c.subject, c.object]));
  return [...new Set([...ids, ...things])]
    .map((id) => terms[id])
    .filter(({ type }) => !["time", "quantity"].includes(type));
}

export function wordsMenu({ opened, schema, close }, span, relate) {
  const { words, mention, term } = lookUp(opened, span);
  const send = (kind, more, said) => (
    close(),
    correct(kind, { document: opened.document.id, span, ...more }, said)
  );
  const give = (type) =>
    send("type", { type }, `“${words}” has ${type ? `the type ${type}` : "no type"}`);
  const chip = (type) =>
    h(
      "button",
      {
        class: `tinted ${typeClass(type)}`,
        "aria-pressed": String(type === term?.type),
        onclick: () => give(type),
      },
      type,
    );
  const taught = Object.keys(schema.types).filter((type) => !BUILT_IN.includes(type));
  const others = antecedents(opened, span[0]).filter(({ id }) => id !== term?.id);
  const onchange = ({ target }) => {
    const name = others[target.value]?.name ?? "";
    send("antecedent", { stands_for: name }, `“${words}” stands for ${name || "nothing"}`);
  };
  return [
    h("h2", {}, h("span", {}, `“${words}”`, term && [" → ", named(term)]), typeBadge(term?.type)),
    h(
      "div",
      { class: "chips" },
      [...taught, ...BUILT_IN].map(chip),
      term?.type &&
        !BUILT_IN.includes(term.type) &&
        h("button", { onclick: () => give("") }, "no type"),
    ),
    entry("A new type, such as Product", give),
    h(
      "div",
      { class: "joined" },
      h(
        "select",
        { "aria-label": "Stands for", onchange },
        h(
          "option",
          { selected: "", disabled: "" },
          mention?.indirect ? "Stands for another…" : "Stands for…",
        ),
        others.map(({ name }, value) => h("option", { value }, clipped(name, 50))),
        h("option", { value: "none" }, "Nothing that is named here"),
      ),
      relate && h("button", { onclick: relate }, "Relate to…"),
    ),
  ];
}

export function relationMenu({ opened, schema, close }, [subject, object], asOne) {
  const [a, b] = [subject, object].map((span) => lookUp(opened, span).term);
  const give = (property) => {
    close();
    const body = { document: opened.document.id, subject, property, object };
    correct("relate", body, `${a.name} ${property} ${b.name}`);
  };
  const fits = (one) => Number(one.subject === a.type) + Number(one.object === b.type);
  const taught = schema.relations.toSorted((x, y) => fits(y) - fits(x)).map((one) => one.property);
  const isAlike = ({ subject, object, typed }) =>
    typed && opened.terms[subject].type === a.type && opened.terms[object].type === b.type;
  const read = opened.sentences.flatMap(({ claims }) => claims.filter(isAlike).map((c) => c.label));
  const chip = (property) => h("button", { onclick: () => give(property) }, clipped(property, 28));
  return [
    h("h2", {}, h("span", {}, named(a), " → ", named(b))),
    h("div", { class: "chips" }, [...new Set([...taught, ...read.slice(0, 4)])].map(chip)),
    entry("A new relation, such as SUPPLIES", give),
    asOne && h("button", { class: "plain", onclick: asOne }, "Give these words one type instead"),
  ];
}
