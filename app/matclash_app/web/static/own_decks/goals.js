// @ts-check
// What a designer wants of their deck, and what the balancer must leave alone.

import { post, tell } from "../api.js";
import { button, h, spaced } from "../dom.js";
import { cardLabel, termNotes } from "./words.js";

/**
 * @typedef {{name: string, unit: "share" | "steps" | "points"}} GoalName
 * @typedef {import("./words.js").Labels} Labels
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

/**
 * @param {string} name
 * @param {Labels} [labels]
 */
export function goalLabel(name, labels = {}) {
  const [kind, ...parts] = name.split(".");
  const part = parts.join(".");
  if (!part) return LABELS[name] ?? spaced(name);
  if (kind === "ending") return `Games that end by ${spaced(part)}`;
  return kind === "use" ? `How often ${cardLabel(part, labels)} is played` : `The worth of ${cardLabel(part, labels)}`;
}

/**
 * @param {string} typed Such as `starter=47%..53%`.
 * @returns {Goal}
 */
function parsed(typed) {
  const cut = typed.lastIndexOf("=");
  const [low = "", high = ""] = typed.slice(cut + 1).replaceAll("%", "").split("..");
  return { name: typed.slice(0, cut), low, high };
}

/**
 * @param {string} typed
 * @param {Labels} labels
 */
export function goalWords(typed, labels) {
  const { name, low, high } = parsed(typed);
  const unit = name === "length" ? " moves" : name.startsWith("worth") ? " points" : "%";
  const bounds = low && high ? `${low} to ${high}` : low ? `at least ${low}` : `at most ${high}`;
  return `${goalLabel(name, labels)}: ${bounds}${unit}`;
}

/** @type {(name: string) => Goal} */
const blankGoal = (name) => (name === "starter" ? { name, low: "47", high: "53" } : { name, low: "", high: "" });

/**
 * The deck's aims, less those about a card that this version lacks.
 * @param {import("./deck.js").Deck} deck
 */
export const aimsThatFit = ({ aims, goal_names, keepable }) => ({
  goals: aims.goals.filter((typed) => goal_names.some(({ name }) => name === parsed(typed).name)),
  keep: aims.keep.filter((kept) => keepable.some(({ key }) => key === kept)),
});

/** @param {import("./deck.js").Deck} deck */
export function goalForm(deck) {
  const { goal_names, keepable, labels } = deck;
  const units = new Map(goal_names.map(({ name, unit }) => [name, unit]));
  const fitting = aimsThatFit(deck);
  const others = {
    goals: deck.aims.goals.filter((typed) => !fitting.goals.includes(typed)),
    keep: deck.aims.keep.filter((key) => !fitting.keep.includes(key)),
  };
  const rows = h(".stack");
  let saving = Promise.resolve();
  /** @type {Set<() => Goal>} */
  const readers = new Set();

  /** @param {Goal} goal */
  function addRow(goal) {
    const options = goal_names.map(({ name }) =>
      h("option", { value: name, selected: name === goal.name }, goalLabel(name, labels)),
    );
    const [unit, worth] = [h("span"), h("div", termNotes("worth"))];
    const showUnit = () => {
      unit.textContent = UNITS[units.get(name.value) ?? "share"];
      worth.hidden = units.get(name.value) !== "points";
    };
    // The bounds of one figure mean nothing for another.
    const onchange = () => {
      ({ low: low.value, high: high.value } = blankGoal(name.value));
      showUnit();
    };
    const name = h("select", { "aria-label": "Goal", onchange }, options);
    const [low, high] = [
      ["At least", goal.low],
      ["At most", goal.high],
    ].map(([label, value]) => h("input", { type: "text", "aria-label": label, placeholder: "any", value }));
    const read = () => ({ name: name.value, low: low.value.trim(), high: high.value.trim() });
    const drop = button(".quiet", "Remove", () => (readers.delete(read), row.remove(), save()));
    const row = h(".goal.field", name, h(".buttons", "from", low, "to", high, unit, drop), worth);
    showUnit();
    readers.add(read);
    rows.append(row);
  }

  /** @param {string} goal For a card that this version lacks. */
  function idleGoal(goal) {
    const drop = () => ((others.goals = others.goals.filter((each) => each !== goal)), row.remove(), save());
    const row = h(".buttons", h("span.muted", `Not for this version: ${goalWords(goal, labels)}.`), button(".quiet", "Remove", drop));
    return row;
  }

  function addNext() {
    const taken = [...readers].map((read) => read().name);
    const { name } = goal_names.find((each) => !taken.includes(each.name)) ?? goal_names[0];
    addRow(blankGoal(name));
    save();
  }

  /** @param {Goal} goal */
  function typed({ name, low, high }) {
    const mark = units.get(name) === "steps" ? "" : "%";
    return `${name}=${[low, high].map((bound) => bound && bound.replace(/\s*%$/, "") + mark).join("..")}`;
  }

  fitting.goals.map(parsed).forEach(addRow);
  const kept = keepable.map(({ key }) =>
    h("input", { type: "checkbox", value: key, checked: fitting.keep.includes(key) }),
  );
  const keptNames = h("b");
  const nameKept = () => {
    const names = keepable.filter((_, at) => kept[at].checked).map(({ label }) => label);
    keptNames.textContent = names.length ? `: ${names.join(", ")}` : "";
  };
  nameKept();
  const element = h(
    "details.goals",
    { open: readers.size > 0 || fitting.keep.length > 0, onchange: save },
    h("summary", "Your own goals"),
    h("p.muted", "They carry over to each version. With none, the balancer's goal is that the warnings go."),
    others.goals.map(idleGoal),
    rows,
    button("", "Add a goal", addNext),
    h(
      "details",
      { onchange: nameKept },
      h("summary", h("span", "What the balancer must not change", keptNames)),
      h(
        ".ticks",
        keepable.map(({ label }, at) => h("label.tick", kept[at], label)),
      ),
    ),
  );

  function read() {
    const goals = [...readers].map((read) => read()).filter(({ low, high }) => low || high);
    const keep = kept.filter((box) => box.checked).map((box) => box.value);
    return { goals: goals.map(typed), keep };
  }

  /** One after another, so that the last change stands. */
  function save() {
    if (!deck.is_yours) return;
    const { goals, keep } = read();
    const aims = { goals: [...goals, ...others.goals], keep: [...keep, ...others.keep] };
    saving = saving.then(() => post(`decks/${deck.id}/aims`, aims)).catch((error) => tell(error.message, save));
  }

  return { element, read };
}
