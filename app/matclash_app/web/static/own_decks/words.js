// @ts-check
// A config's keys and values, and the audit's figures, in a designer's words.

import { h, spaced } from "../dom.js";

/**
 * @typedef {{key: string, from: unknown, to: unknown}} Change
 * @typedef {{value: number, interval: number[], games: number, unit: string}} Figure
 * @typedef {Record<string, string>} Labels What is printed on a card, by its name in the file.
 * @typedef {{win_rate: number, interval: number[], games: number}} Rate
 */

const EDGE =
  "A card's edge is how many more games in 100 a player wins for drawing one copy of it, and not the other card. " +
  "Your number of copies plays no part.";
const WORTH =
  "A card's worth is how many more games in 100 a player wins for drawing it in your deck, and not whatever else " +
  "might have come. It counts all the copies that they draw.";

/** @param {string} text It gets the meaning of those terms that it uses. What one copy is worth is not the card's worth. */
export const termNotes = (text) => [
  /\bedge\b/.test(text) && h("p.muted", EDGE),
  /(?<!copy is )\bworth\b/.test(text) && h("p.muted", WORTH),
];

/**
 * @param {string} text
 * @param {string} end
 */
export const sentence = (text, end = ".") =>
  `${text[0].toUpperCase()}${text.slice(1)}${/[.!?]$/.test(text) ? "" : end}`;

/**
 * The audit's advice is also for the command line. Here, a box is ticked in place of a flag.
 * @param {string} text
 * @param {string} box
 */
export const withoutFlags = (text, box = "Test longer") =>
  text
    .replace(/(without --quick, and )?with ((a larger|more) --effort|--effort [\d.]*\d)/g, `with “${box}”`)
    .replace(/--effort \d+ is the most, so /g, "")
    .replace(/(^|\. )'matclash balance'/g, "$1The balancer")
    .replace(/'matclash balance'/g, "the balancer")
    .replace(/, (or run again with another --bot|with 'matclash eval')/g, "")
    .replace("raise --copies, or lower --size", "allow more copies, or a smaller size")
    .replace(/clean copy: matclash games .*/, "clean copy, from “In another form”.")
    .replace("--size and --copies", "These limits")
    .replace(/--goal/g, "goal");

/**
 * A refused edit names its place in a config, which a designer has not typed.
 * @param {string} text
 */
export const withoutKeys = (text) =>
  text
    .replace(/^config: (deck: )?/gim, "")
    .replace(/^cards\[\d+\](?:\.(\w+))? \(card '(.*?)'\): /gm, (_, key, card) => `${spaced(card)}${key ? `, ${keyLabel(key)}` : ""}: `)
    .replace(/^decks\[(\d)\]/gm, (_, seat) => `Deck ${Number(seat) + 1}`)
    .replace(/^(?:rules|deck)\.[^:]+/gm, (key) => settingLabel(key))
    .replace(/; docs\/abilities.md lists the phrases/g, "")
    .replace(/^./gm, (first) => first.toUpperCase());

/** @param {number} seconds */
export const timeOf = (seconds) =>
  new Date(1000 * seconds).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** @param {string} key */
export const keyLabel = (key) => (key === "count" ? "copies" : key === "limit" ? "most in a built deck" : spaced(key));

/** @type {(name: string, labels: Labels) => string} */
export const cardLabel = (name, labels) => (Object.hasOwn(labels, name) ? labels[name] : sentence(spaced(name), ""));

/**
 * `deck.Haymaker` is "Haymaker: copies", and `rules.hand_size` is "Hand size".
 * @param {string} key
 * @param {Labels} [labels]
 */
export function settingLabel(key, labels = {}) {
  const [section, ...parts] = key.split(".");
  const seat = section.match(/^decks\[(\d)\]$/)?.[1];
  if (seat && parts.length) return `${cardLabel(parts.join("."), labels)}: copies in deck ${Number(seat) + 1}`;
  if (section === "deck" && parts.length) return `${cardLabel(parts.join("."), labels)}: copies`;
  if (section === "cards" && parts.length > 1)
    return `${cardLabel(parts.slice(0, -1).join("."), labels)}: ${keyLabel(parts[parts.length - 1])}`;
  const path = section === "rules" && parts.length ? parts : [section, ...parts];
  return sentence(path.map(spaced).join(", "), "");
}

/**
 * @param {unknown} value
 * @param {Labels} [labels]
 * @returns {string}
 */
export function shown(value, labels = {}) {
  if (value === null || value === "") return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.map((part) => (Object.hasOwn(labels, part) ? labels[part] : spaced(shown(part)))).join(", ") || "none";
  if (typeof value !== "object") return String(value);
  const given = Object.entries(value).filter(([, part]) => part !== null);
  return `(${given.map(([key, part]) => `${spaced(key)}: ${shown(part)}`).join(", ")})`;
}

/**
 * @param {unknown[]} headings
 * @param {unknown[][]} rows
 */
export function table(headings, rows) {
  /** @type {(tag: string, cells: unknown[]) => Element} */
  const row = (tag, cells) =>
    h(
      "tr",
      cells.map((cell) => h(tag, cell)),
    );
  return h(
    "table",
    row("th", headings),
    rows.map((cells) => row("td", cells)),
  );
}

/**
 * @param {(Change & {label?: string})[]} changes
 * @param {string} before
 * @param {string} after
 * @param {Labels} labels
 */
export const changeTable = (changes, before, after, labels) =>
  table(
    ["", before, after],
    changes.map(({ key, label, from, to }) => [label ?? settingLabel(key, labels), shown(from, labels), h("b", shown(to, labels))]),
  );

/** @param {Figure} figure */
const digits = ({ value, interval, unit }) => [value, ...interval].map((each) => (each * (unit === "steps" ? 1 : 100)).toFixed(1));

/** @param {Figure} figure */
export function figureWords(figure) {
  const [middle, low, high] = digits(figure);
  return `${middle}${figure.unit === "share" ? "%" : ""} (${low} to ${high}, over ${figure.games.toLocaleString("en")} games)`;
}

/** @param {Rate} rate */
export const rateWords = ({ win_rate, interval, games }) => figureWords({ value: win_rate, interval, games, unit: "share" });

/** @param {Figure | null | undefined} figure */
export function measured(figure) {
  if (!figure) return "not measured";
  const [middle, low, high] = digits(figure);
  const details = [`${low} to ${high}`, `${figure.games.toLocaleString("en")} games`].map((text) => h("small", text));
  return [h("b", middle, figure.unit === "share" && "%"), details];
}
