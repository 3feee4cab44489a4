// @ts-check
// Where a designer starts: a game's sheet to download, a place to upload theirs, and their decks so far.

import { get, remove, tell } from "../api.js";
import { button, confirmDialog, counted, dropDown, h, put } from "../dom.js";
import { downloads, frame, uploader } from "./files.js";
import { openNewVersion } from "./versions.js";
import { timeOf } from "./words.js";

/**
 * @typedef {{name: string, title: string, decks: {key: string, label: string}[]}} Game
 * @typedef {{id: string, game: string, name: string, created: number, number: number, versions: number}} Listed
 */

const EDITING_A_SHEET =
  "Each row is a kind of card. Change its numbers, delete it, or add rows of your own: “like” fills a new " +
  "card's blank cells from another card. The workbook also lists the options, and the words for abilities.";
const EDITING_A_CONFIG =
  "This game has no list of cards. Change the numbers of its config in any text editor; what you delete " +
  "stays as it is in the standard game.";

/**
 * @param {string} wanted
 * @param {AbortSignal} signal
 */
export async function showDecks(wanted, signal) {
  const [menu, listing] = await Promise.all([get("menu", signal), get("decks?latest=true", signal)]);
  /** @type {Game[]} */
  const games = menu.games;
  const [starting, editing] = [h(".stack"), h("p")];
  let game = games[0];

  /** @param {string} name */
  function chooseGame(name) {
    game = games.find((each) => each.name === name) ?? game;
    history.replaceState(null, "", `#decks/${game.name}`);
    const forms = listing.forms[game.name];
    const links = h(".buttons");
    /** @param {string} key */
    const chooseDeck = (key) => put(links, downloads(`games/${game.name}/decks/${key}/file`, forms));
    const decks = game.decks.map(({ key, label }) => [key, label]);
    put(starting, decks.length > 1 && dropDown("Start from", decks, decks[0][0], chooseDeck), links);
    chooseDeck(decks[0][0]);
    put(editing, forms.includes("xlsx") ? EDITING_A_SHEET : EDITING_A_CONFIG);
  }

  chooseGame(wanted);
  const titles = games.map(({ name, title }) => [name, title]);
  const element = frame(
    "Bring your deck",
    null,
    h("h1", "Bring your deck"),
    h("p.lead", "Type in your own cards. Then play them against a bot, have them audited, and get a mend."),
    dropDown("Game", titles, game.name, chooseGame),
    h(
      "ol.steps",
      h("li.box", h("h2", "Download"), starting),
      h("li.box", h("h2", "Edit"), editing),
      h(
        "li.box",
        h("h2", "Upload"),
        uploader({ label: "Choose a file", game: () => game.name, onKept: openNewVersion }, listing, signal),
      ),
    ),
    deckList(listing, games, signal),
  );
  return { element };
}

/**
 * @param {{decks: Listed[], more: boolean}} first
 * @param {Game[]} games
 * @param {AbortSignal} signal
 */
function deckList({ decks, more }, games, signal) {
  const element = h("section.saved");
  /** @param {Error} error */
  const complain = (error) => void (signal.aborted || tell(error.message));

  async function showMore() {
    const page = await get(`decks?latest=true&offset=${decks.length}`, signal).catch(complain);
    if (!page) return;
    decks = [...new Map([...decks, ...page.decks].map((deck) => [deck.id, deck])).values()];
    more = page.more;
    draw();
  }

  /** @param {Listed} deck */
  function row(deck) {
    const title = games.find(({ name }) => name === deck.game)?.title ?? deck.game;
    const facts = [title, deck.number > 1 && `version ${deck.number}`, timeOf(deck.created)];
    const forget = () => {
      decks = decks.filter((other) => other !== deck);
      draw();
    };
    const text = `${deck.name} goes, with ${counted(deck.versions, "version")} and all reports. Its games stay.`;
    const ask = () =>
      confirmDialog("Delete this deck?", text, "Delete", () =>
        remove(`decks/${deck.id}?all_versions=true`).then(forget, complain),
      );
    return h(
      "li",
      h("span", h("b", deck.name), h("small", facts.filter(Boolean).join(" · "))),
      h("a.button", { href: `#deck/${deck.id}` }, "Open"),
      button(".quiet", "Delete", ask),
    );
  }

  function draw() {
    const list = [h("h2", "Your decks"), h("ul", { "aria-label": "Your decks" }, decks.map(row))];
    put(element, decks.length > 0 && list, more && button("", "Show more", showMore));
  }

  draw();
  return element;
}
