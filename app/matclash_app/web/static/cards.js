// Cards as the tables share them.

import { h, range } from "./dom.js";

// A word up to this long is never divided.
const SHORT_WORD = 7;
// A syllable's first sound, with three letters or more on either side. No dictionary knows a card's name.
const SYLLABLE = /(?<=\p{L}{3})(sch[lmnrw]?|c[hk]|[pt]h|[bfgkp][lr]|[dt]r|[b-df-hj-np-tv-xz])(?=[aeiouyà-æè-ïò-öø-ü]\p{L})/giu;
// Japanese and Chinese have no spaces, and a line may end anywhere. Four of their letters count as a word.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]{1,4}|[^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]+/gu;
const ruler = document.createElement("canvas").getContext("2d");

/** In ems, so that a title can shrink a little before a word of it has to break. */
function widestWord(title) {
  ruler.font = `700 100px ${getComputedStyle(document.documentElement).getPropertyValue("--display")}`;
  return Math.max(...(title.match(UNSPACED) ?? []).map((word) => ruler.measureText(word).width / 100), 1);
}

/** A word that is too wide for a line of its own breaks between syllables, with a hyphen. */
function divisible(word) {
  const [first, ...others] = word.length > SHORT_WORD ? word.replace(SYLLABLE, " $1").split(" ") : [word];
  return others.length ? h("span.word", first, others.map((part) => [h("span.joint"), part])) : word;
}

/** `tone` colours the card; `badge` is its big number, and `foot` a strip of figures above the words. */
export function cardFace({ title, tone = "plain", art, badge, foot, text = "", ability }) {
  const widths = { "--in-capitals": widestWord(title.toUpperCase()), "--as-typed": widestWord(title) };
  return h(
    `span.card.tone-${tone}`,
    h("span.card-title", widths, title.split(/( )/).map(divisible)),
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
