// @ts-check
// The gist of a finished audit or mend.

import { openTable, post } from "../api.js";
import { button, h } from "../dom.js";
import { sentence } from "./files.js";
import { goalLabel } from "./goals.js";

/**
 * @typedef {{key: string, from: unknown, to: unknown}} Change
 * @typedef {{value: number, interval: number[], games: number, unit: string}} Figure
 * @typedef {{name: string, before: Figure | null, after: Figure | null}} Measure
 *
 * @typedef {object} Finding
 * @property {"error" | "warning" | "info"} severity
 * @property {string} title
 * @property {string | null} advice
 * @property {number | null} move
 * @property {number | null} seat
 *
 * @typedef {object} Job Its state and kind say which of the later keys it has.
 * @property {string} id
 * @property {"audit" | "balance"} kind
 * @property {"waiting" | "running" | "done" | "failed"} state
 * @property {number} created
 * @property {boolean} can_delete
 * @property {string[]} goals
 * @property {number} ahead
 * @property {number} done
 * @property {string} doing
 * @property {string} error
 * @property {{headline: string, level: string}} verdict
 * @property {Finding[]} findings
 * @property {string} note
 * @property {boolean} met
 * @property {string} summary
 * @property {Change[]} changes
 * @property {Measure[]} measures
 * @property {{goals: string[], reason: string}[]} conflicts
 * @property {{before: number, after: number}} warnings
 * @property {string[]} notes
 * @property {string | null} mended
 */

const FIRST_FINDINGS = 3;

/**
 * @param {unknown[]} headings
 * @param {unknown[][]} rows
 */
function table(headings, rows) {
  /**
   * @param {string} tag
   * @param {unknown[]} cells
   */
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
 * @param {unknown} value
 * @returns {string}
 */
function shown(value) {
  if (value === null) return "–";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return `[${value.map(shown).join(", ")}]`;
  if (typeof value !== "object") return String(value);
  const given = Object.entries(value).filter(([, part]) => part !== null);
  return `{${given.map(([key, part]) => `${key}: ${shown(part)}`).join(", ")}}`;
}

/** @param {string} key */
const breakable = (key) => key.split(/(?<=\.)/).map((part) => [part, h("wbr")]);

/**
 * @param {Change[]} changes
 * @param {string} before
 * @param {string} after
 */
export const changeTable = (changes, before, after) =>
  table(
    ["Setting", before, after],
    changes.map(({ key, from, to }) => [breakable(key), shown(from), h("b", shown(to))]),
  );

/** @param {Job} job */
export function auditReport({ id, verdict, findings, note }) {
  const items = findings.map(({ severity, title, advice, move, seat }, at) => {
    const watch = () => openTable(() => post(`jobs/${id}/replays/${at + 1}`), `/${move}/${seat ?? 0}`);
    return h(
      `li.finding.${severity}`,
      h("p", severity !== "info" && h("span.severity", severity), h("b", title)),
      advice && h("p.muted", advice),
      move !== null && button(".quiet", "Open its replay", watch),
    );
  });
  // They come in order of weight.
  const inSight = Math.max(findings.filter(({ severity }) => severity !== "info").length, FIRST_FINDINGS);
  const others = items.splice(inSight);
  return [
    h(`p.headline.${verdict.level}`, verdict.headline),
    h("ul.stack", items),
    others.length > 0 &&
      h("details", h("summary", `${others.length} more, for information`), h("ul.stack", others)),
    h("p.muted", note),
  ];
}

/** @param {Figure | null} figure */
function measured(figure) {
  if (!figure) return "not measured";
  const { value, interval, games, unit } = figure;
  const [middle, low, high] = [value, ...interval].map((each) => (each * (unit === "steps" ? 1 : 100)).toFixed(1));
  const details = [`${low} to ${high}`, `${games.toLocaleString("en")} games`].map((text) => h("small", text));
  return [h("b", middle, unit === "share" && "%"), details];
}

/** @param {Job} job */
export function balanceReport({ met, summary, changes, measures, conflicts, warnings, notes, mended }) {
  const [heading, ...rows] = [
    ["With 95% intervals", changes.length ? "Before" : "Measured", "After"],
    ...measures.map(({ name, before, after }) => [goalLabel(name), measured(before), measured(after)]),
    ["Warnings in its own audit", h("b", warnings.before), h("b", warnings.after)],
  ].map((row) => (changes.length ? row : row.slice(0, -1)));
  return [
    h(`p.headline.${met ? "clear" : "warning"}`, summary),
    conflicts.map(({ reason }) => h("p", reason)),
    changes.length > 0 && changeTable(changes, "Before", "After"),
    table(heading, rows),
    notes.map((note) => h("p.muted", sentence(note))),
    mended &&
      h(
        ".buttons",
        h("a.button.primary", { href: `#deck/${mended}` }, "Open and play the mended deck"),
        h("a.button", { href: `api/decks/${mended}/file`, download: true }, "Download it"),
      ),
  ];
}
