// @ts-check
// A deck's versions: the list with each one's note and verdict, their figures, and what the last one changed.

import { post, remove, tell } from "../api.js";
import { button, confirmDialog, counted, h, put, svg } from "../dom.js";
import { aimsThatFit, goalLabel } from "./goals.js";
import { changeTable, keyLabel, measured, table, withoutFlags, worthNote } from "./words.js";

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
 * @property {{headline: string, level: string} | null} verdict
 * @property {Record<string, Figure | null> | null} figures
 */

const FIGURES = ["starter", "length", "draws"];
const [WIDTH, HEIGHT, LEFT, MARGIN, BOTTOM] = [320, 104, 38, 10, 20];
const MOST_TICKS = 12;

/**
 * Go to a version that was just made, and have it audited, so that it gets its verdict.
 * @param {Deck} deck
 */
export async function openNewVersion(deck) {
  const refusal = await post(`decks/${deck.id}/audit`, { goals: aimsThatFit(deck).goals }).then(
    () => null,
    (error) => error.message,
  );
  location.hash = `deck/${deck.id}`;
  // Afterwards, since a new page clears the notice.
  if (refusal) addEventListener("hashchange", () => tell(`It is not being audited: ${refusal}`), { once: true });
}

/**
 * One figure over the versions, each with its 95% interval.
 * @param {string} name
 * @param {Version[]} versions
 * @param {string} current
 */
function plot(name, versions, current) {
  const points = versions.flatMap(({ id, figures }, at) => (figures?.[name] ? [{ id, at, ...figures[name] }] : []));
  if (points.length < 2 || points.every(({ value }) => value === 0)) return null;
  const scale = points[0].unit === "steps" ? 1 : 100;
  const even = name === "starter" ? [50] : [];
  const values = [...points.flatMap(({ interval }) => interval.map((bound) => bound * scale)), ...even];
  const low = Math.floor(Math.min(...values));
  const high = Math.max(Math.ceil(Math.max(...values)), low + 1);
  const span = WIDTH - LEFT - MARGIN;
  /** @param {number} at */
  const x = (at) => LEFT + (span * (at + 0.5)) / versions.length;
  /** @param {number} value */
  const y = (value) => MARGIN + ((HEIGHT - MARGIN - BOTTOM) * (high - value)) / (high - low);
  const isClear = (/** @type {number} */ value) => even.every((half) => Math.abs(y(half) - y(value)) > 11);
  const rules = [...[low, high].filter(isClear), ...even].map((value) => [
    svg("path.rule", { d: `M${LEFT},${y(value)}h${span}`, class: even.includes(value) && "even" }),
    svg("text.axis", { x: LEFT - 5, y: y(value) + 3.5 }, `${value}${scale === 1 ? "" : "%"}`),
  ]);
  const stride = Math.ceil(versions.length / MOST_TICKS);
  const ticks = versions.map(
    ({ number }, at) => at % stride === 0 && svg("text.number", { x: x(at), y: HEIGHT - 4 }, `v${number}`),
  );
  const marks = points.map(({ id, at, value, interval }) =>
    svg(
      "g.point",
      { class: id === current && "current" },
      svg("path", { d: `M${x(at)},${y(interval[0] * scale)}V${y(interval[1] * scale)}` }),
      svg("circle", { cx: x(at), cy: y(value * scale), r: 3.5 }),
    ),
  );
  const title = goalLabel(name) + (scale === 1 ? ", in moves" : "");
  const line = points.map(({ at, value }) => `${x(at)},${y(value * scale)}`).join(" ");
  return h(
    "figure",
    h("figcaption.muted", title),
    svg(
      "svg.plot",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${title}, by version` },
      rules,
      ticks,
      svg("polyline.line", { points: line }),
      marks,
    ),
  );
}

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
 */
export function versionPanels(deck) {
  const { id, since } = deck;
  const [list, plots, figures] = [h("ol.versions"), h(".plots"), h("div")];
  const all = h("section.box", { hidden: true }, h("h2", "Versions"), plots, list);
  const verdict = h("div", { role: "status" });
  let drawn = "";

  /** @param {Version[]} versions */
  function update(versions) {
    if (drawn === (drawn = JSON.stringify(versions))) return;
    const { verdict: own, is_busy } = versions.find((each) => each.id === id) ?? {};
    put(verdict, !own && is_busy && h("p.muted", "This version is being tested…"), own && [h(`p.headline.${own.level}`, withoutFlags(own.headline)), worthNote(own.headline)]);
    all.hidden = versions.length < 2;
    put(list, versions.toReversed().map((version) => versionRow(version, id)));
    put(plots, FIGURES.map((name) => plot(name, versions, id)));
    const [before, after] = [since?.id, id].map((wanted) => versions.find((each) => each.id === wanted)?.figures);
    const rows = FIGURES.map((name) => [goalLabel(name), measured(before?.[name]), measured(after?.[name])]);
    put(figures, before && after && table(["With 95% intervals", "Before", "Now"], rows));
  }

  return { verdict, all, changes: since && changesPanel(deck, since, figures), update };
}

/**
 * @param {Deck} deck
 * @param {Since} since
 * @param {Element} figures
 */
function changesPanel(deck, since, figures) {
  const rows = since.cards.flatMap(({ label, status, changes }) =>
    changes.map((change) => ({
      ...change,
      label: `${label}${status === "changed" ? "" : ` (${status})`}: ${keyLabel(change.key)}`,
    })),
  );
  const changes = [...rows, ...since.options];
  const isKin = deck.versions.some(({ id }) => id === since.id);
  return h(
    "section.box.changes",
    h("h2", "Changed since ", h("a", { href: `#deck/${since.id}` }, isKin ? `version ${since.number}` : since.label)),
    changes.length
      ? h(".scrolling", { tabindex: 0 }, changeTable(changes, "Before", "Now"))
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
    maxlength: 300,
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
