// @ts-check
// Changing a card's count, alike in the pool and in the deck's list: by its buttons, or by keys.

import { h, put } from "../dom.js";

/** @typedef {import("./draft.js").Card} Card */

/** @type {Record<string, number>} */
const STEPS = { "+": 1, "=": 1, "-": -1, Backspace: -1, Delete: -1 };

/**
 * An item of a list, which shows a card's count and limit. Its `main` button alone takes the focus.
 * @param {import("./draft.js").Draft} draft
 * @param {Card} card
 * @param {HTMLButtonElement} main
 */
export function countedItem(draft, card, main) {
  /** @param {number} step */
  const add = (step) => draft.set(card, draft.count(card) + step);
  const [fewer, more] = [
    [-1, "−", "Remove one"],
    [1, "+", "Add one"],
  ].map(([step, sign, words]) => {
    const onclick = () => (add(Number(step)), main.focus({ preventScroll: true }));
    return h("button.step", { type: "button", tabindex: -1, "aria-label": `${words} ${card.label}`, onclick }, sign);
  });

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (Object.hasOwn(STEPS, event.key)) add(STEPS[event.key]);
    else if (/^\d$/.test(event.key)) draft.set(card, Number(event.key));
    else return;
    event.preventDefault();
  }

  const figure = h("span.figure");
  const element = h("li", { onkeydown }, main, h(".stepper", fewer, figure, more));
  let drawn = "";
  draft.watch(() => {
    const [count, most] = [draft.count(card), draft.most(card)];
    if (drawn === (drawn = `${count} of ${most}`)) return;
    put(figure, most || count ? [h("b", count), h("small", `/${most}`)] : h("small", "ban"));
    main.setAttribute("aria-label", `${card.label}, ${drawn}`);
    element.classList.toggle("taken", count > 0);
    element.classList.toggle("over", count > most);
    fewer.setAttribute("aria-disabled", count === 0);
    more.setAttribute("aria-disabled", count >= most);
  });
  return element;
}

/**
 * Makes the `.main` buttons in an element one stop for Tab, among which the arrow keys move.
 * Returns what to call when some have been hidden or shown.
 * @param {HTMLElement} list
 */
export function arrowKeys(list) {
  const all = () => /** @type {HTMLElement[]} */ ([...list.querySelectorAll(".main")]);
  const shown = () => all().filter((each) => !each.closest("li[hidden]"));

  /** @param {Element | undefined} wanted */
  function settle(wanted = all().find((each) => each.tabIndex === 0)) {
    const stop = shown().find((each) => each === wanted) ?? shown()[0];
    for (const each of all()) each.tabIndex = each === stop ? 0 : -1;
  }

  list.addEventListener("focusin", ({ target }) => target instanceof Element && target.matches(".main") && settle(target));
  list.addEventListener("keydown", (event) => {
    const items = shown();
    const at = items.findIndex((each) => each === event.target);
    if (at < 0 || event.altKey || event.metaKey) return;
    const top = items[0].getBoundingClientRect().top;
    const across = items.filter((each) => each.getBoundingClientRect().top === top).length;
    /** @type {Record<string, number>} */
    const moves = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across, Home: -at, End: Infinity };
    if (!Object.hasOwn(moves, event.key)) return;
    event.preventDefault();
    items[Math.min(at + moves[event.key], items.length - 1)]?.focus();
  });
  return settle;
}

/**
 * The cards by their kind, in the order in which the kinds first come.
 * @template {{kind?: string}} T
 * @param {T[]} cards
 * @returns {[string, T[]][]}
 */
export function byKind(cards) {
  /** @param {T} card */
  const kindOf = ({ kind = "card" }) => `${kind[0].toUpperCase()}${kind.slice(1)}`.replace(/y$/, "ie") + "s";
  return [...new Set(cards.map(kindOf))].map((kind) => [kind, cards.filter((card) => kindOf(card) === kind)]);
}
