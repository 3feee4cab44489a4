// @ts-check
// The lobby's list of this browser's games, to resume, review or delete.

import { get, remove, tell } from "./api.js";
import { button, confirmDialog, counted, h, put } from "./dom.js";

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} title
 * @property {string} deck
 * @property {string[]} names
 * @property {number | null} person
 * @property {"link" | "screen" | null} company
 * @property {number | null} starter
 * @property {boolean} is_playtest
 * @property {boolean} is_replay
 * @property {boolean} unfinished
 * @property {boolean} practice
 * @property {{winner: number | null} | null} result
 * @property {number} moves
 * @property {number} updated
 */

/** @param {Game} game */
export function standing({ names, person, is_replay, result }) {
  if (is_replay) return "An opened replay";
  const players = person === null ? names.join(" against ") : `Against ${names[1 - person]}`;
  if (!result) return players;
  const winner = result.winner === null ? "nobody" : result.winner === person ? "you" : names[result.winner];
  return `${players}: ${winner} won`;
}

/**
 * @param {Game} game
 * @param {() => void} onDelete
 */
function row(game, onDelete) {
  const time = new Date(1000 * game.updated).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const facts = [standing(game), game.deck, counted(game.moves, "move"), game.practice && "practice", time];
  const [place, verb] = game.unfinished ? ["table", "Resume"] : ["review", "Review"];
  const kept = game.company === "link" ? " Your friend keeps it until they delete it too." : "";
  const ask = () =>
    confirmDialog("Delete this game?", `${game.title}. ${standing(game)}.${kept}`, "Delete", onDelete);
  return h(
    "li",
    h("span", h("b", game.title), h("small", facts.filter(Boolean).join(" · "))),
    h("a.button", { href: `#${place}/${game.id}` }, verb),
    button(".quiet", "Delete", ask),
  );
}

/**
 * The list, and a link to the latest game that waits for its player.
 * @param {AbortSignal} signal
 */
export async function savedGames(signal) {
  const [list, latest] = [h("section.saved"), h("span")];
  /** @type {Game[]} */
  let games = [];
  let hasMore = false;

  /** @param {Error} error */
  const complain = (error) => void (signal.aborted || tell(error.message));

  async function showMore() {
    const page = await get(`tables?offset=${games.length}`, signal).catch(complain);
    if (!page) return;
    games = [...new Map([...games, ...page.games].map((game) => [game.id, game])).values()];
    hasMore = page.more;
    draw();
  }

  /** @param {Game} game */
  function forget(game) {
    games = games.filter((other) => other.id !== game.id);
    draw();
  }

  /**
   * @param {string} heading
   * @param {Game[]} some
   */
  function group(heading, some) {
    const rows = some.map((game) =>
      row(game, () => remove(`tables/${game.id}`).then(() => forget(game), complain)),
    );
    return rows.length > 0 && [h("h2", heading), h("ul", { "aria-label": heading }, rows)];
  }

  function draw() {
    const [unfinished, past] = [true, false].map((is) => games.filter((game) => game.unfinished === is));
    put(
      list,
      group("Unfinished games", unfinished),
      group("Past games", past),
      hasMore && button("", "Show more", showMore),
    );
    const game = unfinished.find(({ person, company }) => person !== null || company);
    put(
      latest,
      game && h("a.button.resume", { href: `#table/${game.id}` }, `Back to your game: ${game.title}`),
    );
  }

  await showMore();
  return { list, latest };
}
