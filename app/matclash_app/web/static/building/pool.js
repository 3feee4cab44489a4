// @ts-check
// The cards to choose from, with a search and a filter by kind.

import { button, h } from "../dom.js";
import { arrowKeys, byKind, countedItem } from "./counting.js";

/** @typedef {import("./draft.js").Card} Card */

const KEYS = "Keys: / searches, the arrows move, + and − or a digit set the copies, and U undoes.";

/** @param {string} text */
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/**
 * @param {import("./draft.js").Draft} draft
 * @param {(card: Card) => Element} face
 */
export function poolPanel(draft, face) {
  const kinds = byKind(draft.build.cards);
  const items = kinds.flatMap(([kind, cards]) =>
    cards.map((card) => {
      const onclick = () => draft.set(card, draft.count(card) + 1);
      const main = h("button.main", { type: "button", "aria-description": card.text, onclick }, face(card));
      const element = countedItem(draft, card, main);
      element.classList.toggle("stand-in", card.stand_in);
      return { card, kind, main, element, words: plain([card.label, card.text, kind, ...(card.tags ?? [])].join(" ")) };
    }),
  );
  const list = h("ul.gallery.whole.choosable", { "aria-label": "The pool" }, items.map(({ element }) => element));
  const settle = arrowKeys(list);
  const none = h("p.muted", "No card fits. The search looks at names, abilities and tags.");
  let chosen = "All";

  function filter() {
    const wanted = plain(search.value).split(" ");
    for (const { kind, element, words } of items)
      element.hidden = !["All", kind].includes(chosen) || !wanted.every((word) => words.includes(word));
    for (const chip of chips) chip.setAttribute("aria-pressed", chip.textContent === chosen);
    none.hidden = items.some(({ element }) => !element.hidden);
    settle();
  }

  /** @param {KeyboardEvent} event */
  function toBestMatch(event) {
    if (!["Enter", "ArrowDown"].includes(event.key) || event.isComposing) return;
    event.preventDefault();
    const shown = items.filter(({ element }) => !element.hidden);
    (shown.find(({ card }) => plain(card.label).includes(plain(search.value))) ?? shown[0])?.main.focus();
  }

  const search = h("input", {
    placeholder: "Search the cards",
    "aria-label": "Search the cards",
    enterkeyhint: "search",
    oninput: filter,
    onkeydown: toBestMatch,
  });
  const chips = ["All", ...kinds.map(([kind]) => kind)].map((kind) =>
    button(".quiet", kind, () => ((chosen = kind), filter())),
  );
  filter();
  const filters = h(".filters", search, kinds.length > 1 && h(".kinds", { role: "group", "aria-label": "Kind" }, chips));
  return { element: h("section.box.part-cards", filters, list, none, h("p.muted.keys", KEYS)), search };
}
