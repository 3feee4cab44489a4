// @ts-check
// A game's puzzles: those from the player's own games, then the shipped ones by theme.

import { get, post, tell } from "../api.js";
import { button, counted, h, put } from "../dom.js";
import { logo } from "../room.js";

/** @typedef {{key: string, grade: number | null, theme: string | null, solved: boolean | null}} Listed */

// Each game takes the server some seconds.
const GAMES_AT_A_TIME = 3;

/**
 * @param {string} game
 * @param {string} heading
 * @param {Listed[]} puzzles
 * @param {any[]} more
 */
function group(game, heading, puzzles, ...more) {
  const tiles = puzzles.map(({ key, grade, solved }, index) => {
    const state = solved === null ? "untried" : solved ? "solved" : "missed";
    const name = [`Puzzle ${index + 1}`, grade && `grade ${grade}`, state].filter(Boolean).join(", ");
    const mark = { untried: index + 1, solved: "✓", missed: "✗" }[state];
    const attributes = { href: `#puzzles/${game}/${key}`, "aria-label": name, title: name };
    return h("li", h(`a.button.${state}`, attributes, mark, grade && h("small.grade", "•".repeat(grade))));
  });
  const tally = `${puzzles.filter(({ solved }) => solved).length} of ${puzzles.length} solved`;
  return h(
    "section.panel",
    h("h2", heading, puzzles.length > 0 && h("small", tally)),
    puzzles.length > 0 && h("ol.tiles", { "aria-label": heading }, tiles),
    more,
  );
}

/**
 * @param {string} game
 * @param {AbortSignal} signal
 */
export async function showPuzzles(game, signal) {
  let listing = await get(`puzzles/${game}`, signal);
  let isExamining = false;
  document.title = "Puzzles · matclash";
  const [onward, own, themes] = [h("span"), h("div"), h(".themes")];

  function ownWords() {
    const waiting = counted(listing.unexamined, "game");
    if (isExamining) return h("p.muted", { role: "status" }, `Looking through your games: ${waiting} to go…`);
    if (listing.unexamined) return button("", `Look through more (${waiting})`, examine);
    return h("p.muted", "When you finish a game, moves that clearly cost you come back here.");
  }

  function drawOwn() {
    /** @type {Listed[]} */
    const puzzles = listing.puzzles;
    const { next } = listing;
    put(onward, next && h("a.button.primary", { href: `#puzzles/${game}/${next}` }, "Next puzzle"));
    const mine = puzzles.filter(({ grade }) => grade === null);
    put(own, group(game, "From your games", mine, ownWords()));
  }

  async function examine() {
    isExamining = true;
    try {
      for (let left = GAMES_AT_A_TIME; left && listing.unexamined; left -= 1) {
        drawOwn();
        listing = await post(`puzzles/${game}/examine`, {}, signal);
      }
    } catch (error) {
      if (!signal.aborted) tell(/** @type {Error} */ (error).message);
    }
    isExamining = false;
    drawOwn();
  }

  for (const [theme, title] of Object.entries(listing.themes)) {
    const some = listing.puzzles.filter((/** @type {Listed} */ puzzle) => puzzle.theme === theme);
    if (some.length) themes.append(group(game, title, some));
  }
  const tabs = Object.entries(listing.courses).map(([name, title]) =>
    h("a.button.quiet", { href: `#puzzles/${name}`, "aria-current": name === game && "page" }, title.split(": ")[0]),
  );
  const element = h(
    "main.lobby.puzzles",
    h(
      "header",
      h("h1", logo()),
      h("p", "Puzzles: find the best move by what you can see. More dots mean a harder one."),
      h("a.button", { href: "#" }, "New game"),
      onward,
    ),
    h("nav.tabs", { "aria-label": "Game" }, tabs),
    own,
    themes,
  );
  return { element, start: examine };
}
