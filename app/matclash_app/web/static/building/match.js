// @ts-check
// Playing a build: the bot's deck, the bot, and the games so far.

import { openTable, post } from "../api.js";
import { button, counted, dropDown, h, percent, put, remember, remembered, showDialog } from "../dom.js";
import { isUnfinished } from "../own_decks/jobs.js";
import { rateWords, timeOf } from "../own_decks/words.js";
import { standing } from "../saved_games.js";
import { isSameDeck } from "./draft.js";
import { plainList } from "./list.js";
import { openNewBuild } from "./start.js";

/**
 * @typedef {import("./searches.js").Rival} Rival
 * @typedef {import("./searches.js").Standing} Standing
 */

/**
 * @param {import("./draft.js").Draft} draft
 * @param {import("./searches.js").Searches} searches
 * @param {import("../saved_games.js").Game[]} games
 */
export function matchPanel(draft, searches, games) {
  const { build } = draft;
  const last = { opponent: "level:3", against: {}, ...remembered("building", {}) };
  /** @param {object} changes */
  const choose = (changes) => remember("building", Object.assign(last, changes));
  /** @param {string} key */
  const chooseRival = (key) => choose({ against: { ...last.against, [build.id]: key } });
  /** @type {Rival[]} */
  let rivals = [];
  const rival = () => rivals.find(({ key }) => key === last.against[build.id]) ?? rivals[0];
  const opponent = () => (build.opponents.find(({ key }) => key === last.opponent) ?? build.opponents[0]).key;
  const hints = h("input", { type: "checkbox", checked: remembered("hint", false) });

  /** @param {object} more */
  async function play(more = {}) {
    remember("hint", hints.checked);
    const wanted = { against: rival().key, opponent: opponent(), ...more };
    if (await draft.save()) await openTable(() => post(`builds/${build.id}/tables`, wanted));
  }

  /** @param {Rival} rival */
  function show({ name, counts }) {
    const { id, size, copies } = build;
    const copy = () => openNewBuild({ like: id, name, counts, size, copies });
    const content = [plainList(build.cards, counts), h(".buttons", button("", "Make a copy of my own", copy))];
    showDialog(name, content).classList.add("own-decks");
  }

  /** @type {(rival: Rival, standing: Standing) => string} */
  function about({ group, counts, share = 0 }, { searches: { counter } }) {
    if (group === "meta") return `One of the strongest: ${percent(share)} of the field`;
    const size = Object.values(counts).reduce((sum, count) => sum + count, 0);
    const more = size === build.size ? "" : `, of ${counted(size, "card")}`;
    if (group !== "counter" || !counter) return (group === "own" ? "Another of yours" : "The pool's own list") + more;
    const yours = isSameDeck(counter.against, build.counts) ? "yours" : "yours as it was";
    return `Built to beat ${yours}. Between bots it wins ${rateWords(counter.record)}`;
  }

  /** @type {(each: Rival, words: string) => Element} */
  const row = (each, words) =>
    h(
      "li",
      h(
        "label",
        h("input", { type: "radio", name: "rival", checked: each === rival(), onchange: () => chooseRival(each.key) }),
        h("span", h("b", each.name), h("small", words)),
      ),
      button(".quiet", "Cards", () => show(each), { "aria-label": `The cards of ${each.name}` }),
    );

  const list = h("ul.rivals", { role: "radiogroup", "aria-label": "The bot's deck" });
  const counter = button("", "Build one to beat mine", () => searches.start("counter"));
  const meta = h(
    ".stack",
    button("", "Find the strongest decks", () => searches.start("meta")),
    h("p.muted", "What people would play once they have found out. That takes some minutes, and you can play meanwhile."),
  );
  const [go, watch] = [button(".primary", "Play", () => play()), button("", "Watch two bots", () => play({ stand_in: opponent() }))];
  const why = h("p.muted");
  let [drawn, wasCountering] = ["", false];

  searches.watch((now) => {
    const [isCountering, isSearching] = [now.searches.counter, now.searches.meta].map((job) => Boolean(job && isUnfinished(job)));
    const nemesis = now.rivals.find(({ group }) => group === "counter");
    if (wasCountering && nemesis) chooseRival(nemesis.key);
    [rivals, wasCountering] = [now.rivals, isCountering];
    const words = rivals.map((each) => about(each, now));
    if (drawn !== (drawn = JSON.stringify([rivals, words]))) put(list, rivals.map((each, at) => row(each, words[at])));
    go.disabled = watch.disabled = draft.problems.length > 0;
    counter.disabled = go.disabled || isCountering;
    meta.hidden = isSearching || rivals.some(({ group }) => group === "meta");
    put(why, go.disabled && `Your deck is not ready. ${draft.problems.join(" ")}`);
    why.hidden = !go.disabled;
  });

  const levels = build.opponents.map(({ key, name, level }) => [key, `${level}: ${name}`]);
  const element = h(
    "section.box.part-play",
    h("h2", "The bot's deck"),
    list,
    !build.why_off && [
      counter,
      searches.progress("counter", "Building a deck to beat yours"),
      meta,
      searches.progress("meta", "Finding the strongest decks"),
    ],
    h("h2", "Play"),
    h(".buttons", dropDown("Bot", levels, opponent(), (key) => choose({ opponent: key })), h("label.tick", hints, "With hints")),
    why,
    h(".buttons.halves", go, watch),
    h("p.muted", "These games do not count towards your record against the levels."),
    games.length > 0 && [h("h2", "Its games"), h("ul.saved", { "aria-label": "Its games" }, games.map(gameRow))],
  );
  return { element, rival };
}

/** @param {import("../saved_games.js").Game} game */
function gameRow(game) {
  const [place, verb] = game.unfinished ? ["table", "Resume"] : ["review", "Review"];
  const facts = [game.deck, counted(game.moves, "move"), timeOf(game.updated)];
  return h("li", h("span", standing(game), h("small", facts.join(" · "))), h("a.button", { href: `#${place}/${game.id}` }, verb));
}
