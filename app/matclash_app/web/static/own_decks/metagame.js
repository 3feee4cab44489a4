// @ts-check
// A deck as a pool for players' own decks: building from it, and the gist of a search for its metagame.

import { openTable, post, tell } from "../api.js";
import { isSameDeck } from "../building/draft.js";
import { plainList } from "../building/list.js";
import { openNewBuild } from "../building/start.js";
import { button, h, percent } from "../dom.js";
import { findingItem } from "./reports.js";
import { openNewVersion } from "./versions.js";
import { rateWords, table, withoutFlags } from "./words.js";

/**
 * @typedef {import("../building/draft.js").Counts} Counts
 * @typedef {Omit<import("./reports.js").Finding, "move" | "seat"> & {deck: Counts | null, replay: number | null}} Finding
 *
 * @typedef {object} Meta
 * @property {string} id
 * @property {number} size
 * @property {number} copies
 * @property {{headline: string, level: string, next: string[]}} verdict
 * @property {{name: string, counts: Counts, share: number, win_rates: number[], replay: number | null}[]} decks
 * @property {import("./words.js").Rate} best_response
 * @property {Finding[]} findings
 * @property {{summary: string, proved: boolean} | null} mend
 */

const FIRST_FINDINGS = 2;

/**
 * @param {import("./deck.js").Deck} deck
 * @param {{size: number, copies: number}} usual
 * @param {(request: object) => void} search
 */
export function metaControls({ id, why_off }, usual, search) {
  const [size, copies] = [usual.size, usual.copies].map((value) =>
    h("input", { type: "number", min: 1, max: 1000, required: true, value }),
  );
  const limits = () => ({ size: size.valueAsNumber, copies: copies.valueAsNumber });
  const isThorough = h("input", { type: "checkbox" });

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    search({ ...limits(), quick: !isThorough.checked });
  }

  const build = () => form.reportValidity() && openNewBuild({ pool: id, ...limits() });
  const form = h(
    "form.stack",
    { onsubmit },
    h("p.muted", "If players build their own decks from these cards, what will they play once they have found out, and does one deck break the game?"),
    h(".edits", h("label", h("span", "Cards in a deck"), size), h("label", h("span", "Most copies of a card"), copies)),
    !why_off && h("label.tick", isThorough, "Search longer, for a firmer answer"),
    h(".buttons.halves", !why_off && h("button.button", "Find the strongest decks"), button("", "Build one yourself", build)),
  );
  return form;
}

/**
 * @param {Meta} job
 * @param {import("./deck.js").Deck} pool
 */
export function metaReport({ id, size, copies, verdict, decks, best_response, findings, mend }, pool) {
  const cards = [...pool.cards, ...pool.spare_cards];
  /** @param {number | null} replay */
  const watch = (replay) =>
    replay !== null && button(".quiet", "Watch a game", () => openTable(() => post(`jobs/${id}/replays/${replay}`), "/0/0"));
  /** @type {(name: string, counts: Counts) => Element} */
  const play = (name, counts) =>
    button("", "Play this deck", () => openNewBuild({ pool: pool.id, name: [...name].slice(0, 40).join(""), counts, size, copies }, "play"));
  /** @param {Counts} counts */
  const nameOf = (counts) => decks.find((each) => isSameDeck(each.counts, counts))?.name ?? "The deck that was found";
  const items = findings.map((finding) =>
    findingItem(finding, h(".buttons", finding.deck && play(nameOf(finding.deck), finding.deck), watch(finding.replay))),
  );
  const others = items.splice(Math.max(findings.filter(({ severity }) => severity !== "info").length, FIRST_FINDINGS));
  const strongest = decks.map(({ name, counts, share, replay }, at) =>
    h(
      "li.finding",
      h("details", h("summary", h("b", decks.length > 1 && `${at + 1}. `, name), h("small", `${percent(share)} of the field`)), plainList(cards, counts)),
      h(".buttons", play(name, counts), watch(replay)),
    ),
  );
  const rows = decks.map(({ name, win_rates }, row) => [`${row + 1}. ${name}`, ...win_rates.map((rate, at) => (at === row ? "–" : percent(rate)))]);
  const matrix = table(["Wins against", ...decks.map((_, at) => at + 1)], rows);
  return [
    h(`p.headline.${verdict.level}`, withoutFlags(verdict.headline, "Search longer")),
    mend ? mendOffer(id, mend) : verdict.next.map((step) => h("p", withoutFlags(step, "Search longer"))),
    h("ul.stack", items),
    others.length > 0 && h("details", h("summary", `${others.length} more, for information`), h("ul.stack", others)),
    h("h3", "What people will play"),
    h("ul.stack", strongest),
    decks.length > 1 && h(".scrolling.matrix", { tabindex: 0 }, matrix),
    h("p.muted", `A bot played both sides. The best deck that a fresh search found against this field wins ${rateWords(best_response)}.`),
  ];
}

/**
 * @param {string} job
 * @param {NonNullable<Meta["mend"]>} mend
 */
function mendOffer(job, { summary, proved }) {
  const take = () => post(`jobs/${job}/mends/1`).then(openNewVersion, (error) => tell(error.message));
  return [
    h("p", h("b", "The mend: "), summary),
    h(".buttons", button(proved ? ".primary" : "", "Make this a version", take, { "data-once": true })),
  ];
}
