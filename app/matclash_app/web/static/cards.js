// Cards as the tables share them.

import { h, range } from "./dom.js";

// A word up to this wide is known at a glance, even when it is small.
const USUAL_WORD = 7;
const SHORT_LATIN_WORDS = /^([!-~]{1,12}( +|$))+$/;
const ruler = document.createElement("canvas").getContext("2d");

/** In ems, so that a title can shrink before a word of it has to break. */
function widestWord(title) {
  ruler.font = `700 100px ${getComputedStyle(document.documentElement).getPropertyValue("--display")}`;
  return Math.max(...title.split(" ").map((word) => ruler.measureText(word.toUpperCase()).width / 100), 1);
}

/** `tone` colours the card; `badge` is its big number, and `foot` a strip of figures above the words. */
export function cardFace({ title, tone = "plain", art, badge, foot, text = "", ability }) {
  const widest = widestWord(title);
  const least = widest <= USUAL_WORD || SHORT_LATIN_WORDS.test(title) ? "5px" : "clamp(8px, 10cqw, 9.5px)";
  return h(
    `span.card.tone-${tone}`,
    h("span.card-title", { "--widest": widest, "--least": least }, title),
    h("span.card-art", art, badge && h("span.card-badge", badge), ability && h("span.card-star", "★")),
    foot && h("span.card-foot", foot),
    h("span.card-text", ability ? text.replace(ability, "") : text),
    ability && h("span.card-ability", ability),
  );
}

const MOST_BACKS = 12;

export const cardBacks = (count) => range(Math.min(count, MOST_BACKS)).map(() => h("span.card-back"));

export const pips = (filled, total) =>
  h(
    "span.pips",
    { "aria-hidden": "true" },
    range(Math.min(total, 12)).map((index) => h("i", { class: index < filled && "filled" })),
  );
