// @ts-check
// Lets cards and characters glide from where they were in the last position.
//
// An element's `data-place` names it and where it lies, and its `data-thing` what it is wherever it lies.

const GLIDE = { duration: 380, easing: "ease-out" };

/** @typedef {{thing: string | undefined, box: DOMRect}} Spot */

/**
 * @param {HTMLElement} table
 * @returns {HTMLElement[]}
 */
const placed = (table) => [...table.querySelectorAll("[data-place][data-thing]")].filter(isHtml);

/**
 * @param {Element} element
 * @returns {element is HTMLElement}
 */
function isHtml(element) {
  return element instanceof HTMLElement;
}

/**
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
const offset = (from, to) => [
  from.x + from.width / 2 - (to.x + to.width / 2),
  from.y + from.height / 2 - (to.y + to.height / 2),
];

/**
 * Call it before a new position is drawn, and call what it returns afterwards.
 * @param {HTMLElement} table
 */
export function prepareGlide(table) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return () => {};
  /** @type {Map<string | undefined, Spot>} */
  const before = new Map();
  for (const element of placed(table))
    before.set(element.dataset.place, { thing: element.dataset.thing, box: element.getBoundingClientRect() });

  return () => {
    const now = placed(table);
    const arrivals = now.filter((element) => element.classList.contains("entering"));
    for (const element of now) before.delete(element.dataset.place);
    for (const element of arrivals) {
      const box = element.getBoundingClientRect();
      const ways = [...before.values()]
        .filter(({ thing }) => thing === element.dataset.thing)
        .map((spot) => offset(spot.box, box))
        .filter((way) => Math.hypot(...way) > 1)
        .sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
      const way = ways[0] ?? fromTheRival(table, element, box);
      if (!way) continue;
      element.classList.remove("entering");
      const start = { transform: `translate(${way[0]}px, ${way[1]}px)`, zIndex: 5 };
      element.animate([start, { transform: "none", zIndex: 5 }], GLIDE);
    }
  };
}

/**
 * What comes onto the table from nowhere was in the other hand.
 * @param {HTMLElement} table
 * @param {HTMLElement} element
 * @param {DOMRect} box
 */
function fromTheRival(table, element, box) {
  if (!element.closest(".arena")) return null;
  const hand = table.querySelector(".rival-hand")?.getBoundingClientRect();
  return hand?.height ? offset(hand, box) : [0, table.getBoundingClientRect().top - box.top];
}
