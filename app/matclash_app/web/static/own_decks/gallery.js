// @ts-check
// A deck's cards, with those that differ from the standard deck's first.

import { button, h, showDialog } from "../dom.js";
import { changeTable, keyLabel, sentence } from "./words.js";

/**
 * @typedef {object} Card
 * @property {string} key
 * @property {string} label
 * @property {string} text
 * @property {number} copies
 * @property {number} usual_copies
 * @property {"new" | "changed" | null} novelty
 * @property {boolean} stand_in
 * @property {import("./words.js").Change[]} changes From the standard deck's.
 * @property {Record<string, number | string>} editable
 *
 * @typedef {(card: any) => Element} Face
 */

// As many as a phone shows before it is asked for all. The style sheet has the same number.
const FIRST_CARDS = 6;
const STAND_IN = "A stand-in: its real text could not be typed. It plays as shown, and the audit does not judge it.";

/** @param {Card} card */
const isAsUsual = (card) => !card.novelty && card.copies === card.usual_copies;

/**
 * @param {import("./deck.js").Deck} deck
 * @param {Face | undefined} face
 * @param {(card: string) => void} tryCard
 * @param {ReturnType<typeof import("./editing.js").editor>} editing
 */
export function cardsPanel({ cards, dropped, since }, face, tryCard, editing) {
  if (!face || !cards.length) return null;
  const recent = new Set(since?.cards.map(({ card }) => card));

  /** @param {Card} card */
  function open(card) {
    const changes = card.changes.map((change) => ({ ...change, label: sentence(keyLabel(change.key), "") }));
    const fields = Object.entries(card.editable).map(([key, value]) => ({
      key: key === "count" ? ["deck", card.key] : ["cards", card.key, key],
      label: sentence(keyLabel(key), ""),
      title: `${card.label}: ${keyLabel(key)}`,
      value,
    }));
    const dialog = showDialog(
      card.label,
      h("p", card.text),
      card.stand_in && h("p.muted", STAND_IN),
      changes.length > 0 && changeTable(changes, "Standard", "Yours"),
      editing.form(fields, [button("", "Try this card", () => (dialog.close(), tryCard(card.key)))]),
    );
    dialog.classList.add("own-decks");
  }

  /** @param {Card} card */
  const shownCard = (card) => {
    const tag = card.novelty ?? (!isAsUsual(card) && `was ×${card.usual_copies}`);
    return h(
      "li",
      { class: card.stand_in && "stand-in" },
      h("button", { type: "button", onclick: () => open(card) }, face(card)),
      h("p", h("b", `×${card.copies}`), card.stand_in ? h("span.novelty", "stand-in") : tag && h("span.novelty", tag)),
    );
  };

  /** @param {Card} card */
  const rank = (card) =>
    recent.has(card.key) ? -1 : ["new", "changed", null].indexOf(card.novelty) + Number(isAsUsual(card));
  const list = h("ul.gallery", { "aria-label": "Cards" }, cards.toSorted((a, b) => rank(a) - rank(b)).map(shownCard));
  const more = button(".more", `Show all ${cards.length}`, () => (list.classList.add("whole"), more.remove()));
  return h(
    "section.box",
    h("h2", "Cards"),
    h("p.muted", `Choose a card to ${editing.canEdit ? "change it, or to " : ""}try it in your hand.`),
    list,
    cards.length > FIRST_CARDS && more,
    dropped.length > 0 && h("p.muted", `Standard cards that it leaves out: ${dropped.join(", ")}.`),
  );
}
