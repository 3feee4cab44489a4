// @ts-check
// The dialogs in which a card is changed, renamed, removed or added.

import { button, dropDown, h, put, showDialog } from "../dom.js";
import { nameInput, tidy } from "./editing.js";
import { changeTable, keyLabel, sentence } from "./words.js";

/**
 * @typedef {import("./gallery.js").Card & {model?: string}} Card One that is not saved yet has a `model`.
 * @typedef {import("./editing.js").Field} Field
 * @typedef {ReturnType<typeof import("./editing.js").editor>} Editing
 */

const STAND_IN = "A stand-in: its real text could not be typed. It plays as shown, and the audit does not judge it.";
// An even number, which a draft can deal.
const FIRST_COPIES = 2;

/**
 * @param {Card} card
 * @returns {Field[]}
 */
function countFields({ key, label, counts }) {
  return counts.map((value, seat) => {
    const words = counts.length > 1 ? `copies in deck ${seat + 1}` : "copies";
    return { key: counts.length > 1 ? ["decks", seat, key] : ["deck", key], label: sentence(words, ""), title: `${label}: ${words}`, value };
  });
}

/**
 * @param {Card} card
 * @returns {Field[]}
 */
function valueFields({ key, label, editable }) {
  return Object.entries(editable).map(([field, value]) => ({
    key: ["cards", key, field],
    label: sentence(keyLabel(field), ""),
    title: `${label}: ${keyLabel(field)}`,
    value,
    kind: field === "limit" ? "optional" : undefined,
  }));
}

/** @param {Field["key"]} key */
export const cardOf = (key) => ({ deck: key[1], cards: key[1], decks: key[2] })[key[0]];

/** @type {(field: Field, value: number) => import("./editing.js").Edit} */
const setTo = ({ key, title, value: from }, value) => ({ key, title, from, value });

/** @type {(name: string, model: Card) => Card} */
const copyOf = (name, model) => ({ ...model, key: name, label: name, model: model.label, counts: model.counts.map(() => 0), changes: [] });

/**
 * @param {Card[]} cards
 * @param {import("./editing.js").Edit[]} edits
 */
export const unsavedCards = (cards, edits) =>
  edits.flatMap(({ key, value }) => cards.filter((card) => key[2] === "like" && card.key === value).map((model) => copyOf(String(key[1]), model)));

/**
 * @param {Card} card
 * @param {Editing} editing
 * @param {(card: string) => void} [tryCard]
 * @param {import("./words.js").Labels} [labels]
 */
export function showCard(card, editing, tryCard, labels = {}) {
  const [counts, values] = [countFields(card), valueFields(card)];
  const shownName = card.name === card.key ? card.label : sentence(keyLabel(card.name ?? card.key), "");
  /** @type {Field[]} */
  const name = card.model ? [] : [{ key: ["cards", card.key, "name"], label: "Name", title: "Name:", value: shownName, kind: "name" }];

  function remove() {
    // A limit of 0 takes it out of the pool too.
    const zeroed = [...counts, ...values.filter(({ key }) => key[2] === "limit")];
    editing.drop(({ key }) => cardOf(key) === card.key);
    if (!card.model) editing.change(zeroed.map((field) => setTo(field, 0)));
    dialog.close();
  }

  const isIn = card.model || card.copies > 0 || ("limit" in card.editable && card.editable.limit !== 0);
  const more = [
    tryCard && !card.model && card.copies > 0 && button("", "Try this card", () => (dialog.close(), tryCard(card.key))),
    editing.canEdit && counts.length > 0 && isIn && button(".quiet", "Remove this card", remove),
  ];
  const changes = card.changes.map((change) => ({ ...change, label: sentence(keyLabel(change.key), "") }));
  const dialog = showDialog(
    card.label,
    h("p", card.model && `A new card, like ${card.model}. `, card.text),
    card.stand_in && h("p.muted", STAND_IN),
    changes.length > 0 && changeTable(changes, "Standard", "Yours", labels),
    editing.form(counts.length ? [...name, ...counts, ...values] : [], more),
  );
  dialog.classList.add("own-decks");
}

/**
 * Its name and its model. Its numbers follow in the dialog that any card has.
 * @param {Card[]} cards
 * @param {Editing} editing
 */
export function showNewCard(cards, editing) {
  const sorted = cards.toSorted((a, b) => a.label.localeCompare(b.label));
  let model = cards[0];
  const [name, text] = [nameInput(), h("p.muted", model.text)];
  /** @param {string} key */
  const choose = (key) => put(text, (model = cards.find((card) => card.key === key) ?? model).text);

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const card = copyOf(tidy(name.value), model);
    if (cards.some(({ key, label }) => [key, label].some((each) => each.toLowerCase() === card.key.toLowerCase()))) {
      name.setCustomValidity("The deck has a card of that name already.");
      return void name.reportValidity();
    }
    const added = { key: ["cards", card.key, "like"], title: `${card.key}: new, like ${model.label}`, from: null, value: model.key };
    editing.change([added, ...countFields(card).map((field) => setTo(field, FIRST_COPIES))]);
    dialog.close();
    showCard(card, editing);
  }

  const dialog = showDialog(
    "Add a card",
    h(
      "form.stack.new-card",
      { onsubmit, oninput: () => name.setCustomValidity("") },
      h("label.field", h("span", "Name"), name),
      dropDown("Like", sorted.map(({ key, label }) => [key, label]), model.key, choose),
      text,
      h(".buttons", h("button.button.primary", "Next: its numbers")),
    ),
  );
  dialog.classList.add("own-decks");
  name.focus();
}
