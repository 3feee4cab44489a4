// @ts-check
// The gist of a finished audit or mend.

import { openTable, post, tell } from "../api.js";
import { button, h, spaced } from "../dom.js";
import { goalLabel } from "./goals.js";
import { openNewVersion } from "./versions.js";
import { GOAL_WORTH, changeTable, measured, sentence, table, withoutFlags, worthNote } from "./words.js";

/**
 * @typedef {import("./words.js").Change} Change
 * @typedef {import("./words.js").Figure} Figure
 * @typedef {{name: string, before: Figure | null, after: Figure | null}} Measure
 * @typedef {Record<string, {before: Figure, after: Figure}>} Effects
 *
 * @typedef {object} Finding
 * @property {"error" | "warning" | "info"} severity
 * @property {string} title
 * @property {string | null} advice
 * @property {number | null} move
 * @property {number | null} seat
 * @property {boolean} [inherited]
 *
 * @typedef {object} Job Its state and kind say which of the later keys it has.
 * @property {string} id
 * @property {"audit" | "balance" | "meta"} kind
 * @property {"waiting" | "running" | "done" | "failed"} state
 * @property {number} created
 * @property {boolean} can_delete
 * @property {string[]} goals
 * @property {number} size
 * @property {number} copies
 * @property {number} ahead
 * @property {number} done
 * @property {string} doing
 * @property {string} error
 * @property {{headline: string, level: string}} verdict
 * @property {Finding[]} findings
 * @property {{label: string, verdict: string, line: string}[]} [new_cards]
 * @property {string} note
 * @property {boolean} met
 * @property {string} summary
 * @property {Change[]} changes
 * @property {Measure[]} measures
 * @property {Effects} [effects]
 * @property {{summary: string, effects: Effects}[]} [alternatives]
 * @property {{goals: string[], reason: string}[]} conflicts
 * @property {{before: number, after: number}} warnings
 * @property {string[]} notes
 * @property {string | null} mended
 */

const FIRST_FINDINGS = 3;

/** @type {Record<string, string>} */
const TONES = { fair: "clear", unknown: "unknown" };

/**
 * @param {Omit<Finding, "move" | "seat">} finding
 * @param {unknown} [more]
 */
export const findingItem = ({ severity, title, advice }, more) =>
  h(
    `li.finding.${severity}`,
    h("p", severity !== "info" && h("span.severity", severity), h("b", title)),
    advice && h("p.muted", withoutFlags(advice)),
    more,
  );

/** @param {Job} job */
export function auditReport({ id, verdict, findings, new_cards = [], note }) {
  const items = findings.map((finding, at) => {
    const { move, seat } = finding;
    const watch = () => openTable(() => post(`jobs/${id}/replays/${at + 1}`), `/${move}/${seat ?? 0}`);
    return { ...finding, item: findingItem(finding, move !== null && button(".quiet", "Open its replay", watch)) };
  });
  const [own, inherited] = [false, true].map((is) => items.filter(({ inherited = false }) => inherited === is));
  // They come in order of weight.
  const others = own.splice(Math.max(own.filter(({ severity }) => severity !== "info").length, FIRST_FINDINGS));
  /** @param {typeof items} some */
  const list = (some) => h("ul.stack", some.map(({ item }) => item));
  // A finding that says the same has the advice too.
  const cards = new_cards.filter(({ line }) => !findings.some(({ title }) => title === line)).map(({ verdict, line }) =>
    h(`li.finding.${TONES[verdict] ?? "warning"}`, h("p", h("span.severity", spaced(verdict)), withoutFlags(line))),
  );
  const texts = [...findings.map(({ title }) => title), ...new_cards.map(({ line }) => line)];
  return [
    h(`p.headline.${verdict.level}`, withoutFlags(verdict.headline)),
    h("ul.stack", cards),
    list(own),
    worthNote(texts.join(" ")),
    others.length > 0 && h("details", h("summary", `${others.length} more, for information`), list(others)),
    inherited.length > 0 && h("details", h("summary", `${inherited.length} that the standard deck has too`), list(inherited)),
    h("p.muted", withoutFlags(note ?? "")),
  ];
}

/** @param {Effects} effects */
const asMeasures = (effects) => Object.entries(effects).map(([name, figures]) => ({ name, ...figures }));

/** @param {Measure} measure */
const measureRow = ({ name, before, after }) => [goalLabel(name), measured(before), measured(after)];

/** @param {Job} job */
function otherMends({ id, alternatives = [] }) {
  const items = alternatives.map(({ summary, effects }, at) => {
    const take = () => post(`jobs/${id}/mends/${at + 1}`).then(openNewVersion, (error) => tell(error.message));
    return h(
      "details",
      h("summary", summary),
      table(["With 95% intervals", "Before", "After"], asMeasures(effects).map(measureRow)),
      button("", "Make this a version", take, { "data-once": true }),
    );
  });
  return items.length > 0 && [h("p", h("b", "Other mends")), items];
}

/** @param {Job} job */
export function balanceReport(job) {
  const { met, summary, changes, conflicts, warnings, notes, mended, effects = {} } = job;
  const others = asMeasures(effects).filter(({ name }) => !job.measures.some((each) => each.name === name));
  const measures = [...job.measures, ...others];
  const [heading, ...rows] = [
    ["With 95% intervals", changes.length ? "Before" : "Measured", "After"],
    ...measures.map(measureRow),
    ["Warnings in its own audit", h("b", warnings.before), h("b", warnings.after)],
  ].map((row) => (changes.length ? row : row.slice(0, -1)));
  return [
    h(`p.headline.${met ? "clear" : "warning"}`, withoutFlags(summary)),
    conflicts.map(({ reason }) => h("p", withoutFlags(reason))),
    changes.length > 0 && changeTable(changes, "Before", "After"),
    table(heading, rows),
    measures.some(({ name }) => name.startsWith("worth")) && h("p.muted", GOAL_WORTH),
    notes.map((note) => h("p.muted", sentence(note))),
    mended &&
      h(
        ".buttons",
        h("a.button.primary", { href: `#deck/${mended}` }, "Open the mended version"),
        h("a.button", { href: `api/decks/${mended}/file`, download: true }, "Download it"),
      ),
    otherMends(job),
  ];
}
