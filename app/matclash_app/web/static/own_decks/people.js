// @ts-check
// The games that people have finished on a deck, beside what the audit's bots did with it.

import { counted, h, percent, put } from "../dom.js";
import { standing } from "../saved_games.js";
import { goalLabel } from "./goals.js";
import { measured, table, timeOf } from "./words.js";

/** @typedef {import("../saved_games.js").Game} Game */

/**
 * Counts, since people play too few games for an interval to say much.
 * @param {Game[]} games
 */
function figuresOf(games) {
  /** @param {(game: Game) => boolean} holds */
  function share(holds) {
    const count = games.filter(holds).length;
    return [h("b", percent(count / games.length)), h("small", `${count} of ${games.length}`)];
  }

  const moves = games.reduce((sum, game) => sum + game.moves, 0);
  return {
    starter: share(({ result, starter }) => result?.winner === starter),
    length: h("b", (moves / games.length).toFixed(1)),
    draws: share(({ result }) => result?.winner === null),
  };
}

/** @param {Game[]} games */
export function peoplePanel(games) {
  const beside = h("div");
  const fair = games.filter(({ is_playtest }) => is_playtest);
  const rows = games.map((game) => {
    const facts = [counted(game.moves, "move"), game.practice && "practice", timeOf(game.updated)];
    const words = standing({ ...game, person: null });
    return h(
      "li",
      h("span", words, h("small", facts.filter(Boolean).join(" · "))),
      h("a.button", { href: `#review/${game.id}` }, "Replay"),
    );
  });

  /** @param {import("./versions.js").Version["figures"] | undefined} bots */
  function update(bots) {
    if (!fair.length) return;
    const lines = Object.entries(figuresOf(fair)).map(([name, ours]) => [goalLabel(name), ours, measured(bots?.[name])]);
    put(beside, table(["", "Two people", "The audit's bots"], lines));
  }

  const list = h("ul.saved.scrolling", { "aria-label": "People's games" }, rows);
  return { element: rows.length > 0 && h("section.box", h("h2", "People's games"), beside, list), update };
}
