// @ts-check
// The gist of a finished audit or mend.

import { openTable, post } from "../api.js";
import { button, counted, h } from "../dom.js";
import { goalLabel } from "./goals.js";

/**
 * @typedef {{key: string, from: unknown, to: unknown}} Change
 * @typedef {{value: number, interval: number[], games: number, unit: string}} Figure
 * @typedef {{name: string, before: Figure | null, after: Figure | null}} Measure
 *
 * @typedef {object} Finding
 * @property {"error" | "warning" | "info"} severity
 * @property {string} summary
 * @property {string | null} advice
 * @property {number | null} move
 * @property {number | null} seat
 *
 * @typedef {object} Job Its state and kind say which of the later keys it has.
 * @property {string} id
 * @property {"audit" | "balance"} kind
 * @property {"waiting" | "running" | "done" | "failed"} state
 * @property {number} created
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
 * @property {string | null} mended
 */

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

/** @param {unknown} value */
function shown(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return value === null ? "none" : typeof value === "string" ? value : JSON.stringify(value, null, 1);
}

/**
 * @param {Change[]} changes
 * @param {string} before
 * @param {string} after
 */
export const changeTable = (changes, before, after) =>
  table(
    ["Setting", before, after],
    changes.map(({ key, from, to }) => [key, shown(from), h("b", shown(to))]),
  );

/** @param {Job} job */
export function auditReport({ id, verdict, findings, note }) {
  const items = findings.map(({ severity, summary, advice, move, seat }, at) => {
    const watch = () => openTable(() => post(`jobs/${id}/replays/${at + 1}`), `/${move}/${seat ?? 0}`);
    return h(
      `li.finding.${severity}`,
      h("p", severity !== "info" && h("span.severity", severity), summary),
      advice && h("p.muted", advice),
      move !== null && button(".quiet", "Open its replay", watch),
    );
  });
  const [serious, others] = [false, true].map((is) =>
    items.filter((_, at) => (findings[at].severity === "info") === is),
  );
  return [
    verdict && h(`p.headline.${verdict.level}`, verdict.headline),
    serious.length > 0 && h("ul.stack", serious),
    others.length > 0 &&
      h("details", h("summary", `${counted(others.length, "finding")} for information`), h("ul.stack", others)),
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
export function balanceReport({ met, summary, changes, measures, mended }) {
  const rows = measures.map(({ name, before, after }) => [goalLabel(name), measured(before), measured(after)]);
  return [
    h(`p.headline.${met ? "clear" : "warning"}`, summary),
    changes.length > 0 && changeTable(changes, "Before", "After"),
    rows.length > 0 && table(["With 95% intervals", "Before", "After"], rows),
    mended &&
      h(
        ".buttons",
        h("a.button.primary", { href: `#deck/${mended}` }, "Open and play the mended deck"),
        h("a.button", { href: `api/decks/${mended}/file`, download: true }, "Download it"),
      ),
  ];
}
