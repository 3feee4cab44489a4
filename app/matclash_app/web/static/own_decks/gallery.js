// @ts-check
// A deck's cards, with those that differ from the standard deck's first.

import { button, counted, h, put } from "../dom.js";
import { cardOf, showCard, showNewCard, unsavedCards } from "./card_forms.js";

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
 * @property {string | null} name As the file has it. Several cards may share it.
 * @property {number[]} counts Its copies in the one deck, or in each player's.
 * @property {Record<string, number | string | null>} editable
 *
 * @typedef {(card: any) => Element} Face
 */

// As many as a phone shows before it is asked for all. The style sheet has the same number.
const FIRST_CARDS = 6;

/** @param {Card} card */
const isAsUsual = (card) => !card.novelty && card.copies === card.usual_copies;

/**
 * @param {import("./deck.js").Deck} deck
 * @param {Face | undefined} face
 * @param {(card: string) => void} tryCard
 * @param {ReturnType<typeof import("./editing.js").editor>} editing
 */
export function cardsPanel({ cards, spare_cards, dropped, since, labels }, face, tryCard, editing) {
  if (!face || !cards.length) return null;
  const recent = new Set(since?.cards.map(({ card }) => card));

  /** @param {Card} card */
  const open = (card) => showCard(card, editing, tryCard, labels);

  /** @param {Card} card */
  const shownCard = (card) => {
    const { limit = null } = card.editable;
    const most = limit !== null && (limit ? `limit ${limit}` : "banned");
    const tag = card.novelty ?? (!isAsUsual(card) && `was ×${card.usual_copies}`);
    const mark = h("span.novelty");
    editing.watch((edits) => {
      const isTouched = edits.some(({ key }) => cardOf(key) === card.key);
      mark.hidden = !put(mark, isTouched ? "not saved" : card.stand_in ? "stand-in" : tag).textContent;
    });
    return h(
      "li",
      { class: card.stand_in && "stand-in" },
      h("button", { type: "button", onclick: () => open(card) }, face(card)),
      h("p", h("b", `×${card.copies}`), mark, most && h("small", most)),
    );
  };

  /** @param {Card} card */
  const rank = (card) =>
    recent.has(card.key) ? -1 : ["new", "changed", null].indexOf(card.novelty) + Number(isAsUsual(card));
  const list = h("ul.gallery", { "aria-label": "Cards" }, cards.toSorted((a, b) => rank(a) - rank(b)).map(shownCard));
  const more = button(".more", `Show all ${cards.length}`, () => (list.classList.add("whole"), more.remove()));
  /** @param {Card[]} some */
  const named = (some) => h(".buttons", some.map((card) => button(".quiet", card.label, () => open(card))));
  const [all, unsaved] = [[...cards, ...spare_cards], h(".stack")];
  editing.watch((edits) => {
    const added = unsavedCards(all, edits);
    put(unsaved, added.length > 0 && [h("p.muted", "New, and not saved yet:"), named(added)]);
    unsaved.hidden = !added.length;
  });
  const canAdd = editing.canEdit && cards[0].counts.length > 0;
  const lacking = dropped.filter((label) => !spare_cards.some((card) => card.label === label));
  return h(
    "section.box",
    h("h2", "Cards"),
    h("p.muted", `Choose a card to ${canAdd ? "change, rename or remove it, or to " : ""}try it in your hand.`),
    list,
    cards.length > FIRST_CARDS && more,
    unsaved,
    canAdd && h(".buttons", button("", "Add a card", () => showNewCard(all, editing))),
    spare_cards.length > 0 && h("details", h("summary", `${counted(spare_cards.length, "card")} with no copies`), named(spare_cards)),
    lacking.length > 0 && h("p.muted", `Standard cards that it leaves out: ${lacking.join(", ")}.`),
  );
}
