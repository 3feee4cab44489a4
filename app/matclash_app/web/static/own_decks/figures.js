// @ts-check
// The audits' figures from version to version: beside the last one's, and as plots.

import { h, svg } from "../dom.js";
import { goalLabel } from "./goals.js";
import { measured, table, termNotes } from "./words.js";

/**
 * @typedef {import("./versions.js").Version} Version
 *
 * @typedef {object} Series
 * @property {string} title
 * @property {number[]} even The value that favours nobody, if it has one.
 * @property {(version: Version) => import("./words.js").Figure | null | undefined} figureOf
 */

const [WIDTH, HEIGHT, LEFT, MARGIN, BOTTOM] = [320, 104, 38, 10, 20];
const MOST_TICKS = 12;
const MOST_CARDS = 4;
/** @type {Record<string, string>} */
const WAYS = { opening: ", in an opening hand", forced: ", when all play it" };

/** @type {() => Series[]} */
const wholeGame = () =>
  ["starter", "length", "draws"].map((name) => ({
    title: goalLabel(name) + (name === "length" ? ", in moves" : ""),
    even: name === "starter" ? [50] : [],
    figureOf: ({ figures }) => figures?.[name],
  }));

/**
 * A card's name, and those that it has in other versions.
 * @param {string | undefined} card
 * @param {Version[]} versions
 */
function namesOf(card, versions) {
  const [names, pairs] = [new Set([card]), versions.flatMap(({ renamed }) => renamed)];
  // A set's loop also visits what is added on the way.
  for (const name of names) for (const pair of pairs) if (pair.some((each) => each === name)) pair.forEach((each) => names.add(each));
  return names;
}

/**
 * The edge of each new card of a version. One over another card, or measured another way, is another figure.
 * @param {Version | undefined} version
 * @param {Version[]} versions
 * @returns {(Series & {label: string})[]}
 */
const newCards = (version, versions) =>
  (version?.new_cards ?? [])
    .filter(({ worth }) => worth)
    .map(({ card, label, beside, way }) => {
      const names = namesOf(card, versions);
      return {
        label,
        title: `${label}: its edge over ${beside}${WAYS[way ?? ""] ?? ""}`,
        even: [0],
        figureOf: ({ new_cards }) => {
          const alike = (new_cards ?? []).filter((each) => names.has(each.card) && each.beside === beside && each.way === way);
          return (alike.find((each) => each.card === card) ?? alike[0])?.worth;
        },
      };
    });

/**
 * The cards that this version changed, and the game as a whole. Nothing until both versions are audited.
 * @param {Version[]} versions
 * @param {import("./versions.js").Since} since
 * @param {string} current
 */
export function figureTable(versions, since, current) {
  const [before, now] = [since.id, current].map((id) => versions.find((each) => each.id === id));
  if (!before?.figures || !now?.figures) return null;
  const cards = newCards(now, versions).filter(({ label }) => since.cards.some((card) => card.label === label));
  const rows = [...cards, ...wholeGame()].map(({ title, figureOf }) => [title, measured(figureOf(before)), measured(figureOf(now))]);
  return h(".stack", table(["With 95% intervals", "Before", "Now"], rows), cards.length > 0 && termNotes("edge"));
}

/**
 * The new cards whose edge has clearly moved, by how much, and the game as a whole.
 * @param {Version[]} versions
 * @param {string} current
 */
export function plots(versions, current) {
  /** @type {(series: Series) => number} The gap between its two intervals that lie furthest apart. */
  const moved = ({ figureOf }) => {
    const intervals = versions.flatMap((version) => figureOf(version) ?? []).map(({ interval }) => interval);
    return Math.max(...intervals.map(([low]) => low)) - Math.min(...intervals.map(([, high]) => high));
  };
  const audited = versions.filter(({ new_cards }) => new_cards);
  const cards = newCards(audited.find(({ id }) => id === current) ?? audited.at(-1), versions).filter((card) => moved(card) > 0);
  const most = cards.sort((a, b) => moved(b) - moved(a)).slice(0, MOST_CARDS);
  const drawn = [...most, ...wholeGame()].map((series) => plot(series, versions, current));
  return [h(".plots", drawn), most.length > 0 && termNotes("edge")];
}

/**
 * One figure over the versions, each with its 95% interval.
 * @param {Series} series
 * @param {Version[]} versions
 * @param {string} current
 */
function plot({ title, even, figureOf }, versions, current) {
  const points = versions.flatMap((version, at) => {
    const figure = figureOf(version);
    return figure ? [{ id: version.id, at, ...figure }] : [];
  });
  if (points.length < 2 || points.every(({ value }) => value === 0)) return null;
  const { unit } = points[0];
  const scale = unit === "steps" ? 1 : 100;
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
    svg("text.axis", { x: LEFT - 5, y: y(value) + 3.5 }, `${value}${unit === "share" ? "%" : ""}`),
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
