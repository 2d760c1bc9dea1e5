// The learner's activity and its cross-validated score.

import { $, counted, fill, h, svg } from "./dom.js";

const percent = (share) => (100 * share).toFixed(1);

export function showLearning(topic, { activity, done, scores, error }) {
  const share = activity === "fitting" && done !== null ? ` ${Math.round(100 * done)}%` : "";
  $("activity").textContent = {
    fitting: `Learning${share}`,
    scoring: "Cross-validating",
    idle: "",
  }[activity];
  const failure = error && h("p", { class: "notice bad" }, error);
  const last = scores?.at(-1);
  if (!last) {
    const waiting = scores
      ? "It appears shortly after you have taught examples of your own."
      : "Turned off by --no-score.";
    return fill($("score"), failure, h("p", { class: "quiet" }, waiting));
  }
  const gain = last.starter === null ? 0 : last.value - last.starter;
  const measure = topic === "queries" ? "F1" : "Dice";
  const figure = h(
    "div",
    { class: "figure" },
    h("strong", { class: "number" }, percent(last.value)),
    Math.abs(gain) >= 0.0005 &&
      h(
        "span",
        { class: gain > 0 ? "badge good" : "badge" },
        `${gain > 0 ? "+" : "−"}${percent(Math.abs(gain))} from your teaching`,
      ),
    scores.length > 1 && trend(scores),
  );
  const baseline =
    last.starter !== null && ` The bundled ones alone reach ${percent(last.starter)}.`;
  const method = `Cross-validated ${measure} on your ${counted(last.examples, "example")}.`;
  fill($("score"), failure, figure, h("p", { class: "quiet" }, method, baseline));
}

/** Each new example changes what is scored, so the starter's line is there to compare with. */
function trend(scores) {
  const known = scores.flatMap(({ value, starter }) => [value, starter ?? value]);
  const [low, high] = [Math.min(...known) - 0.01, Math.max(...known) + 0.01];
  const place = (value, at) => [
    (110 * at) / (scores.length - 1),
    (34 * (high - value)) / (high - low),
  ];
  const line = (name) => {
    const points = scores.flatMap((score, at) =>
      score[name] === null ? [] : place(score[name], at),
    );
    return svg("polyline", { class: name, points: points.join(" ") });
  };
  const [cx, cy] = place(scores.at(-1).value, scores.length - 1);
  return svg(
    "svg",
    { width: 114, height: 34, role: "img" },
    svg("title", {}, "Your score so far, and dashed that of the bundled examples alone"),
    line("starter"),
    line("value"),
    svg("circle", { cx, cy, r: 3 }),
  );
}
