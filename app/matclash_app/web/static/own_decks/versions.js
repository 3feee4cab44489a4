// @ts-check
// A deck's versions: the list with each one's note and verdict, their figures, and what the last one changed.

import { post, remove, tell } from "../api.js";
import { button, confirmDialog, counted, h, put } from "../dom.js";
import { figureTable, plots } from "./figures.js";
import { aimsThatFit } from "./goals.js";
import { changeTable, keyLabel, settingLabel, shown, termNotes, withoutFlags } from "./words.js";

/**
 * @typedef {import("./deck.js").Deck} Deck
 * @typedef {import("./words.js").Figure} Figure
 * @typedef {import("./words.js").Change} Change
 * @typedef {{card: string, label: string, status: "new" | "changed" | "dropped", changes: Change[]}} CardChange
 * @typedef {{id: string, label: string, number: number, cards: CardChange[], options: Change[]}} Since
 *
 * @typedef {object} Version
 * @property {string} id
 * @property {number} number
 * @property {string} comment
 * @property {boolean} is_busy
 * @property {string[][]} renamed Each card's old name and its new one.
 * @property {{headline: string, level: string} | null} verdict
 * @property {Record<string, Figure | null> | null} figures
 * @property {import("./reports.js").NewCard[] | null} new_cards
 */

export const LONGEST_NOTE = 300;

/**
 * Go to a version that was just made, and have it audited, so that it gets its verdict.
 * A mend that was taken before may have one.
 * @param {Deck} deck
 */
export async function openNewVersion(deck) {
  const isTested = deck.versions.some(({ id, verdict, is_busy }) => id === deck.id && (verdict || is_busy));
  const audit = () => post(`decks/${deck.id}/audit`, { goals: aimsThatFit(deck).goals });
  const refusal = isTested ? null : await audit().then(() => null, (error) => error.message);
  location.hash = `deck/${deck.id}`;
  // Afterwards, since a new page clears the notice.
  if (refusal) addEventListener("hashchange", () => tell(`It is not being audited: ${refusal}`), { once: true });
}

/**
 * An upload gets what it changed as its note, as an edit does.
 * @param {Deck} deck
 */
export async function openUploadedVersion(deck) {
  const { id, since, labels } = deck;
  const words = (since ? changesSince(since) : []).map(
    ({ key, label, from, to }) => `${label ?? settingLabel(key, labels)} ${shown(from, labels)} → ${shown(to, labels)}`,
  );
  // The version is kept already, and opens with or without its note.
  await post(`decks/${id}/comment`, { comment: words.join("; ").slice(0, LONGEST_NOTE) }).catch(() => null);
  await openNewVersion(deck);
}

/** @type {(since: Since) => (Change & {label?: string})[]} */
const changesSince = ({ cards, options }) => [
  ...cards.flatMap(({ label, status, changes }) =>
    changes.map((change) => ({
      ...change,
      label: `${label}${status === "changed" ? "" : ` (${status})`}: ${keyLabel(change.key)}`,
    })),
  ),
  ...options,
];

/**
 * @param {Version} version
 * @param {string} current
 */
function versionRow({ id, number, comment, verdict, is_busy }, current) {
  const standing = (verdict && withoutFlags(verdict.headline)) ?? (is_busy ? "Being tested…" : "Not audited");
  return h(
    "li",
    { class: verdict?.level },
    h(
      "a",
      { href: `#deck/${id}`, "aria-current": id === current && "page" },
      h("b", `v${number}`),
      h("span", comment, h("small", standing)),
    ),
  );
}

/**
 * What follows the audits: this version's verdict, the list of versions, and what differs from the last.
 * @param {Deck} deck
 * @param {() => void} showAudit
 */
export function versionPanels(deck, showAudit) {
  const { id, since } = deck;
  const [list, drawings, figures, latest] = [h("ol.versions"), h(".stack"), h("div"), h("span")];
  const all = h("section.box", { hidden: true }, h("h2", "Versions"), drawings, list);
  const verdict = h(".stack", { role: "status" });
  let drawn = "";

  /** @param {Version[]} versions */
  function update(versions) {
    if (drawn === (drawn = JSON.stringify(versions))) return;
    const { verdict: own, is_busy } = versions.find((each) => each.id === id) ?? {};
    const why = h(".buttons", button(".quiet", "See the audit", showAudit), own && termNotes(own.headline));
    if (own) put(verdict, h(`p.headline.${own.level}`, withoutFlags(own.headline)), why);
    else put(verdict, is_busy && h("p.muted", "This version is being tested…"));
    all.hidden = versions.length < 2;
    put(list, versions.toReversed().map((version) => versionRow(version, id)));
    put(drawings, plots(versions, id));
    put(figures, since && figureTable(versions, since, id));
    const last = versions[versions.length - 1];
    put(latest, last.id !== id && [" · the latest is ", h("a", { href: `#deck/${last.id}` }, `version ${last.number}`)]);
  }

  return { verdict, latest, all, changes: since && changesPanel(deck, since, figures), update };
}

/**
 * @param {Deck} deck
 * @param {Since} since
 * @param {Element} figures
 */
function changesPanel(deck, since, figures) {
  const changes = changesSince(since);
  const isKin = deck.versions.some(({ id }) => id === since.id);
  return h(
    "section.box.changes",
    h("h2", "Changed since ", h("a", { href: `#deck/${since.id}` }, isKin ? `version ${since.number}` : since.label)),
    changes.length
      ? h(".scrolling", { tabindex: 0 }, changeTable(changes, "Before", "Now", deck.labels))
      : h("p", "No card or rule is different."),
    figures,
  );
}

/** @param {Deck} deck */
export function noteField({ id, comment, is_yours }) {
  if (!is_yours) return comment && h("p", comment);
  const save = () => post(`decks/${id}/comment`, { comment: field.value }).catch((error) => tell(error.message, save));
  const field = h("input.note", {
    value: comment,
    maxlength: LONGEST_NOTE,
    placeholder: "A note on this version",
    "aria-label": "Note",
    onchange: save,
  });
  return field;
}

/** @param {Deck} deck */
export function deleteButton({ id, number, game, versions }) {
  const others = versions.filter((version) => version.id !== id);
  const leave = () => location.replace(others.length ? `#deck/${others[others.length - 1].id}` : `#decks/${game}`);
  const staying = others.length ? `Its games and the deck's ${counted(others.length, "other version")}` : "Its games";
  const ask = () =>
    confirmDialog(`Delete version ${number}?`, `Its file and its reports go. ${staying} stay.`, "Delete", () =>
      remove(`decks/${id}`).then(leave, (error) => tell(error.message)),
    );
  return button(".quiet", "Delete this version", ask);
}
