// @ts-check
// The deck as a list, and its ways in and out as text.

import { post } from "../api.js";
import { button, counted, h, put, showDialog } from "../dom.js";
import { sentence } from "../own_decks/words.js";
import { arrowKeys, byKind, countedItem } from "./counting.js";
import { countIn } from "./draft.js";

/**
 * @typedef {import("./draft.js").Card} Card
 * @typedef {import("./draft.js").Counts} Counts
 * @typedef {import("./draft.js").Draft} Draft
 */

/** @type {(cards: {key: string}[], counts: Counts) => number} */
const copiesOf = (cards, counts) => cards.reduce((sum, { key }) => sum + countIn(counts, key), 0);

/**
 * Any deck's cards, to read.
 * @param {Pick<Card, "key" | "label" | "text" | "kind">[]} cards
 * @param {Counts} counts
 */
export function plainList(cards, counts) {
  const held = cards.filter(({ key }) => countIn(counts, key));
  const groups = byKind(held).map(([kind, some]) =>
    h(
      "section",
      h("h3", kind, h("small", copiesOf(some, counts))),
      h("ul", some.map(({ key, label, text }) => h("li", { title: text }, h("b", counts[key]), label))),
    ),
  );
  return h(".plain-list", groups);
}

/**
 * @param {Draft} draft
 * @param {(card: Card) => Element} face
 */
export function deckList(draft, face) {
  /** @param {Card} card */
  const show = (card) =>
    showDialog(card.label, h(".one-card", h(".gallery", face(card)), h("p", card.text))).classList.add("own-decks");
  const groups = byKind(draft.build.cards).map(([kind, cards]) => {
    const rows = cards.map((card) =>
      countedItem(draft, card, h("button.main", { type: "button", title: card.text, onclick: () => show(card) }, card.label)),
    );
    const copies = h("small");
    return { cards, rows, copies, element: h("section", h("h3", kind, copies), h("ul", rows)) };
  });
  const empty = h("p.muted", "No cards yet. Choose some from the pool, paste a list, or have the deck filled up for you.");
  const element = h(".deck-list", { role: "group", "aria-label": "Your deck" }, empty, groups.map((group) => group.element));
  const settle = arrowKeys(element);

  /**
   * A row that is emptied here stays for now, or the next press would hit the one that took its place.
   * @param {boolean} isWholesale
   */
  function draw(isWholesale) {
    const isInUse = !isWholesale && element.matches(":focus-within, :hover");
    for (const group of groups) {
      group.cards.forEach((card, at) => {
        group.rows[at].hidden = !draft.count(card) && (group.rows[at].hidden || !isInUse);
      });
      group.element.hidden = group.rows.every((row) => row.hidden);
      put(group.copies, copiesOf(group.cards, draft.build.counts));
    }
    empty.hidden = groups.some((group) => !group.element.hidden);
    settle();
  }

  draft.watch(draw);
  return element;
}

/**
 * The list is read as it is typed, and replaces the deck only when asked to.
 * @param {Draft} draft
 * @param {string} pasted
 */
export function showPaste(draft, pasted = "") {
  const example = draft.build.cards.slice(0, 2).map(({ label }, at) => (at ? `${label} x2` : `4 ${label}`));
  const attributes = { rows: 10, spellcheck: "false", "aria-label": "Deck list", placeholder: example.join("\n") };
  const text = h("textarea", { ...attributes, oninput: read }, pasted);
  const reading = h(".stack", { role: "status" });
  /** @type {Promise<Counts | null>} */
  let latest = Promise.resolve(null);

  /** @param {{counts: Counts, notes: string[]}} answer */
  const gist = ({ counts, notes }) => [
    h("p", h("b", `${counted(copiesOf(draft.build.cards, counts), "card")} of ${counted(Object.keys(counts).length, "kind")}.`)),
    notes.map((note) => h("p.muted", sentence(note))),
  ];

  function read() {
    // One at a time, and only if nothing has been typed meanwhile.
    const typed = text.value;
    latest = latest.then(async () => {
      if (typed !== text.value) return null;
      if (!typed.trim()) return put(reading) && null;
      try {
        const answer = await post(`builds/${draft.build.id}/reading`, { text: typed });
        put(reading, gist(answer));
        return answer.counts;
      } catch (error) {
        put(reading, h("p.fault", /** @type {Error} */ (error).message.replace(/^line/gm, "Line")));
        return null;
      }
    });
  }

  async function take() {
    read();
    const counts = await latest;
    if (!counts || !dialog.open) return text.focus();
    dialog.close();
    draft.change({ counts });
  }

  const dialog = showDialog(
    "Paste a list",
    h("p.muted", "A card on each line, with its count before or after. It replaces your cards, and Undo brings them back."),
    text,
    reading,
    h(".buttons", button(".primary", "Use this list", take)),
  );
  dialog.classList.add("own-decks");
  text.focus();
  read();
}

/**
 * As `matclash matchups` and the paste read it.
 * @param {import("./draft.js").Build} build
 */
export function showText({ name, cards, counts }) {
  const held = cards.filter(({ key }) => countIn(counts, key));
  const lines = byKind(held).map(([, some]) => some.map(({ key, label }) => `${counts[key]} ${label}\n`).join(""));
  const list = lines.join("\n");
  const text = h("textarea", { rows: 12, readonly: true, "aria-label": "Deck list" }, list);
  const href = URL.createObjectURL(new Blob([list], { type: "text/plain" }));
  // A page from another machine has no clipboard.
  const copy = button(".primary", "Copy", () => navigator.clipboard.writeText(list).then(() => put(copy, "Copied"), () => text.select()));
  const dialog = showDialog(
    name,
    text,
    h(".buttons", navigator.clipboard && copy, h("a.button", { href, download: `${name}.txt` }, "Download")),
  );
  dialog.classList.add("own-decks");
  dialog.addEventListener("close", () => URL.revokeObjectURL(href));
  text.select();
}
