// @ts-check
// The gist of a finished audit or mend.

import { openTable, post, tell } from "../api.js";
import { button, h, spaced } from "../dom.js";
import { goalLabel, goalWords } from "./goals.js";
import { openNewVersion } from "./versions.js";
import { changeTable, figureWords, measured, sentence, table, termNotes, withoutFlags } from "./words.js";

/**
 * @typedef {import("./words.js").Change} Change
 * @typedef {import("./words.js").Figure} Figure
 * @typedef {import("./words.js").Labels} Labels
 * @typedef {{card?: string, label: string, verdict: string, line: string, worth?: Figure | null, beside?: string | null, way?: string | null}} NewCard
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
 * @property {NewCard[]} [new_cards]
 * @property {{goal: string, verdict: string, measured: Figure | null}[]} [judged_goals]
 * @property {string} note
 * @property {boolean} met
 * @property {string} summary
 * @property {Change[]} changes
 * @property {Measure[]} measures
 * @property {Effects} [effects]
 * @property {{summary: string, effects: Effects}[]} [alternatives]
 * @property {{goals: string[], reason: string}[]} conflicts
 * @property {{before: number, after: number}} warnings
 * @property {Finding[]} [left] The warnings that the mend leaves.
 * @property {string[]} notes
 * @property {string | null} mended
 */

const FIRST_FINDINGS = 3;
const ONLY_TRIED = "Each is in place of the first, and has had only trial games. It is audited when you make it a version.";

/** @type {Record<string, string>} */
const TONES = { fair: "clear", met: "clear", unknown: "unknown", unclear: "unknown", unmeasured: "unknown" };
/** @type {Record<string, string>} */
const BADGES = { unclear: "not proven", unmeasured: "not measured" };

/** @type {(verdict: string, words: unknown, ...more: unknown[]) => Element} */
const judgedItem = (verdict, words, ...more) =>
  h(`li.finding.${TONES[verdict] ?? "warning"}`, h("p", h("span.severity", BADGES[verdict] ?? spaced(verdict)), words), more);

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

/**
 * @param {Job} job
 * @param {Labels} labels
 */
export function auditReport({ id, verdict, findings, new_cards = [], judged_goals = [], note }, labels) {
  /** @param {Finding} finding */
  const replay = (finding) => {
    const { move, seat } = finding;
    const watch = () => openTable(() => post(`jobs/${id}/replays/${findings.indexOf(finding) + 1}`), `/${move}/${seat ?? 0}`);
    return move !== null && button(".quiet", "Open its replay", watch);
  };
  // The worst come first. A finding that says the same as a card's line adds its advice there.
  const cards = new_cards.map(({ verdict, line }) => {
    const finding = findings.find(({ title }) => title === line);
    if (!finding) return judgedItem(verdict, withoutFlags(line));
    return judgedItem(verdict, h("b", line), finding.advice && h("p.muted", withoutFlags(finding.advice)), replay(finding));
  });
  const goals = judged_goals.map(({ goal, verdict, measured: figure }) =>
    judgedItem(verdict, [`${goalWords(goal, labels)}.`, figure && ` Measured: ${figureWords(figure)}.`]),
  );
  const rest = findings.filter(({ title }) => !new_cards.some(({ line }) => line === title));
  const [own, inherited] = [false, true].map((is) => rest.filter(({ inherited = false }) => inherited === is));
  // They come in order of weight.
  const others = own.splice(Math.max(own.filter(({ severity }) => severity !== "info").length, FIRST_FINDINGS - cards.length));
  /** @param {Finding[]} some */
  const list = (some) => h("ul.stack", some.map((finding) => findingItem(finding, replay(finding))));
  /** @param {Finding[]} some */
  const titles = (some) => some.map(({ title }) => title).join(" ");
  /** @type {(some: Finding[], words: string) => unknown} */
  const folded = (some, words) => some.length > 0 && h("details", h("summary", `${some.length} ${words}`), list(some), termNotes(titles(some)));
  const lines = [...new_cards.map(({ line }) => line), ...judged_goals.map(({ goal }) => goal), titles(own)];
  return [
    h(`p.headline.${verdict.level}`, withoutFlags(verdict.headline)),
    h("ul.stack", cards, goals),
    list(own),
    termNotes(lines.join(" ")),
    folded(others, "more, for information"),
    folded(inherited, "that the standard deck has too"),
    h("p.muted", withoutFlags(note ?? "")),
  ];
}

/** @param {Effects} effects */
const asMeasures = (effects) => Object.entries(effects).map(([name, figures]) => ({ name, ...figures }));

/** @type {(measures: Measure[], labels: Labels) => unknown[][]} */
const measureRows = (measures, labels) =>
  measures.map(({ name, before, after }) => [goalLabel(name, labels), measured(before), measured(after)]);

/**
 * @param {Job} job
 * @param {Labels} labels
 */
function otherMends({ id, alternatives = [] }, labels) {
  const items = alternatives.map(({ summary, effects }, at) => {
    const take = () => post(`jobs/${id}/mends/${at + 1}`).then(openNewVersion, (error) => tell(error.message));
    return h(
      "details",
      h("summary", summary),
      table(["With 95% intervals", "Before", "After"], measureRows(asMeasures(effects), labels)),
      button("", "Make this a version", take, { "data-once": true }),
    );
  });
  return items.length > 0 && [h("h3", "Other mends"), h("p.muted", ONLY_TRIED), items];
}

/**
 * @param {Job} job
 * @param {Labels} labels
 */
export function balanceReport(job, labels) {
  const { met, summary, changes, conflicts, warnings, notes, mended, effects = {} } = job;
  const others = asMeasures(effects).filter(({ name }) => !job.measures.some((each) => each.name === name));
  const left = (job.left ?? []).filter(({ inherited }) => !inherited);
  const measures = [...job.measures, ...others];
  const [heading, ...rows] = [
    ["With 95% intervals", changes.length ? "Before" : "Measured", "After"],
    ...measureRows(measures, labels),
    ["Warnings in its own audit", h("b", warnings.before), h("b", warnings.after)],
  ].map((row) => (changes.length ? row : row.slice(0, -1)));
  return [
    h(`p.headline.${met && !left.length ? "clear" : "warning"}`, withoutFlags(summary)),
    conflicts.map(({ reason }) => h("p", withoutFlags(reason))),
    changes.length > 0 && changeTable(changes, "Before", "After", labels),
    left.length > 0 && [h("p", "What is still amiss:"), h("ul.stack", left.map((finding) => findingItem(finding)))],
    table(heading, rows),
    termNotes([summary, ...measures.map(({ name }) => name), ...left.map(({ title }) => title)].join(" ")),
    notes.map((note) => h("p.muted", sentence(note))),
    mended &&
      h(
        ".buttons",
        h("a.button.primary", { href: `#deck/${mended}` }, "Open the mended version"),
        h("a.button", { href: `api/decks/${mended}/file`, download: true }, "Download it"),
      ),
    otherMends(job, labels),
  ];
}
