// @ts-check
// What a designer wants of their deck, and what the balancer must leave alone.

import { button, h, remember, remembered, spaced } from "../dom.js";

/**
 * @typedef {{name: string, unit: "share" | "steps" | "points"}} GoalName
 * @typedef {{name: string, low: string, high: string}} Goal
 */

const UNITS = { share: "%", steps: "moves", points: "points" };
/** @type {Record<string, string>} */
const LABELS = {
  starter: "The starter's wins",
  draws: "Drawn games",
  length: "A game's length",
  worth: "The worth of every card",
};

/** @param {string} name */
export function goalLabel(name) {
  const [kind, ...part] = name.split(".");
  const words = spaced(part.join("."));
  if (!words) return LABELS[name] ?? spaced(name);
  return kind === "ending" ? `Games that end by ${words}` : `The worth of ${words}`;
}

/** @param {import("./deck.js").Deck} deck */
export function goalForm({ game, goal_names, keepable }) {
  const units = new Map(goal_names.map(({ name, unit }) => [name, unit]));
  const memory = `goals.${game}`;
  const rows = h(".stack");
  /** @type {Set<() => Goal>} */
  const readers = new Set();

  /** @param {Goal} goal */
  function addRow(goal) {
    const options = goal_names.map(({ name }) =>
      h("option", { value: name, selected: name === goal.name }, goalLabel(name)),
    );
    const unit = h("span");
    const showUnit = () => (unit.textContent = UNITS[units.get(name.value) ?? "share"]);
    const name = h("select", { "aria-label": "Goal", onchange: showUnit }, options);
    const [low, high] = [
      ["At least", goal.low],
      ["At most", goal.high],
    ].map(([label, value]) => h("input", { type: "text", "aria-label": label, placeholder: "any", value }));
    const read = () => ({ name: name.value, low: low.value.trim(), high: high.value.trim() });
    const drop = button(".quiet", "Remove", () => (readers.delete(read), row.remove()));
    const row = h(".goal.field", name, h(".buttons", "from", low, "to", high, unit, drop));
    showUnit();
    readers.add(read);
    rows.append(row);
  }

  function addNext() {
    const taken = [...readers].map((read) => read().name);
    const { name } = goal_names.find((each) => !taken.includes(each.name)) ?? goal_names[0];
    addRow(name === "starter" ? { name, low: "47", high: "53" } : { name, low: "", high: "" });
  }

  /** @param {Goal} goal */
  function typed({ name, low, high }) {
    const mark = units.get(name) === "steps" ? "" : "%";
    return `${name}=${[low, high].map((bound) => bound && bound.replace(/\s*%$/, "") + mark).join("..")}`;
  }

  // A new version of a deck is held to the same goals.
  /** @type {Goal[]} */
  const earlier = remembered(memory, []);
  earlier.filter(({ name }) => units.has(name)).forEach(addRow);
  const kept = keepable.map(({ key }) => h("input", { type: "checkbox", value: key }));
  const isThorough = h("input", { type: "checkbox" });
  const element = h(
    "details.goals",
    { open: readers.size > 0 },
    h("summary", "Your own goals"),
    h("p.muted", "With none, the balancer's goal is that the audit's warnings go."),
    rows,
    button("", "Add a goal", addNext),
    h(
      "details",
      h("summary", "What the balancer must not change"),
      h(
        ".ticks",
        keepable.map(({ label }, at) => h("label.tick", kept[at], label)),
      ),
    ),
    h("label.tick", isThorough, "Let the balancer search longer"),
  );

  function read() {
    const goals = [...readers].map((read) => read());
    remember(memory, goals);
    const keep = kept.filter((box) => box.checked).map((box) => box.value);
    return { goals: goals.map(typed), keep, quick: !isThorough.checked };
  }

  return { element, read };
}
