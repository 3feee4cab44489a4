// @ts-check
// One of a designer's decks: its cards as they were read, a game on it, and its audits and mends.

import { get, openTable, post } from "../api.js";
import { button, counted, dropDown, h, remember, remembered, showDialog } from "../dom.js";
import { downloads, frame, uploader } from "./files.js";
import { jobsPanel } from "./jobs.js";
import { changeTable } from "./reports.js";

/**
 * @typedef {object} Card
 * @property {string} key
 * @property {string} label
 * @property {string} text
 * @property {number} copies
 * @property {number} usual_copies
 * @property {"new" | "changed" | null} novelty
 *
 * @typedef {object} OwnParts
 * @property {string} id
 * @property {string} name
 * @property {string} game
 * @property {string} title
 * @property {string} table
 * @property {string} note
 * @property {string[]} notes
 * @property {string[]} rules
 * @property {string[]} seats
 * @property {string[]} forms
 * @property {string[]} dropped
 * @property {Card[]} cards
 * @property {import("./reports.js").Change[]} options
 * @property {{id: string, name: string} | null} origin
 * @property {{key: string, name: string, level: string}[]} opponents
 * @property {import("./goals.js").GoalName[]} goal_names
 * @property {{key: string, label: string}[]} keepable
 *
 * @typedef {OwnParts & import("./files.js").Terms} Deck
 * @typedef {(card: any) => Element} Face
 */

// As many as a phone shows before it is asked for all. The style sheet has the same number.
const FIRST_CARDS = 6;

/**
 * @param {string} id
 * @param {Record<string, any>} designs
 * @param {AbortSignal} signal
 */
export async function showDeck(id, designs, signal) {
  /** @type {[Deck, {jobs: import("./reports.js").Job[]}]} */
  const [deck, { jobs }] = await Promise.all([get(`decks/${id}`, signal), get(`decks/${id}/jobs`, signal)]);
  const { origin, cards, notes } = deck;
  const size = counted(
    cards.reduce((sum, card) => sum + card.copies, 0),
    "card",
  );
  const showRules = () =>
    showDialog(
      "The rules under this deck",
      deck.rules.map((text) => h("p", text)),
    );
  const element = frame(
    deck.name,
    [button(".quiet", "Rules", showRules), h("a.button.quiet", { href: `#decks/${deck.game}` }, "Decks")],
    h("h1.file-name", deck.name),
    h(
      "p.lead",
      deck.title,
      hasCardList(deck) && ` · ${size} of ${counted(cards.length, "kind")}`,
      origin && [" · mended from ", h("a", { href: `#deck/${origin.id}` }, origin.name)],
    ),
    notes.length > 0 &&
      h(
        "section.box.notes",
        h("h2", "Check how it was read"),
        notes.map((note) => h("p", note)),
      ),
    h(
      ".columns",
      h(".stack", optionsPanel(deck), cardsPanel(deck, designs[deck.table].face)),
      h(".stack", playPanel(deck), jobsPanel(deck, jobs, signal), filePanel(deck, signal)),
    ),
  );
  return { element };
}

/** @param {Deck} deck */
const hasCardList = (deck) => deck.forms.includes("xlsx");

/** @param {Deck} deck */
function optionsPanel(deck) {
  if (!deck.options.length) return !hasCardList(deck) && h("p.box", "Every option is as in the standard game.");
  const table = changeTable(deck.options, "Standard", "Yours");
  return h("section.box", h("h2", "Options"), h(".scrolling", { tabindex: 0 }, table));
}

/**
 * What differs from the standard deck comes first.
 * @param {Deck} deck
 * @param {Face | undefined} face
 */
function cardsPanel({ cards, dropped }, face) {
  if (!face || !cards.length) return null;
  /** @param {Card} card */
  const rank = (card) => ["new", "changed", null].indexOf(card.novelty) + Number(isAsUsual(card));
  const list = h(
    "ul.gallery",
    { "aria-label": "Cards" },
    cards.toSorted((a, b) => rank(a) - rank(b)).map((card) => shownCard(card, face)),
  );
  const more = button(".more", `Show all ${cards.length}`, () => (list.classList.add("whole"), more.remove()));
  return h(
    "section.box",
    h("h2", "Cards"),
    list,
    cards.length > FIRST_CARDS && more,
    dropped.length > 0 && h("p.muted", `Standard cards that it leaves out: ${dropped.join(", ")}.`),
  );
}

/** @param {Card} card */
const isAsUsual = (card) => !card.novelty && card.copies === card.usual_copies;

/**
 * @param {Card} card
 * @param {Face} face
 */
function shownCard(card, face) {
  const tag = card.novelty ?? (!isAsUsual(card) && `was ×${card.usual_copies}`);
  const onclick = () => showDialog(card.label, h("p", card.text));
  return h(
    "li",
    h("button", { type: "button", onclick }, face(card)),
    h("p", h("b", `×${card.copies}`), tag && h("span.novelty", tag)),
  );
}

/** @param {Deck} deck */
function playPanel({ id, opponents, seats, note }) {
  const last = remembered("own deck", {});
  const first = opponents.find(({ key }) => key === last.opponent) ?? opponents[0];
  const wanted = { opponent: first.key, seat: 0 };
  const hints = h("input", { type: "checkbox", checked: remembered("hint", false) });
  const play = () => {
    remember("own deck", { opponent: wanted.opponent });
    remember("hint", hints.checked);
    openTable(() => post(`decks/${id}/tables`, wanted));
  };
  const names = opponents.map(({ key, name, level }) => [key, `${level}: ${name}`]);
  /** @param {string} key */
  const chooseOpponent = (key) => void (wanted.opponent = key);
  /** @param {string} seat */
  const chooseSeat = (seat) => void (wanted.seat = Number(seat));
  return h(
    "section.box",
    h("h2", "Play it"),
    h(
      ".buttons",
      dropDown("Against", names, wanted.opponent, chooseOpponent),
      seats.length > 0 && dropDown("Seat", [...seats.entries()], 0, chooseSeat),
      h("label.tick", hints, "With hints"),
    ),
    note && h("p.muted", note),
    button(".primary.go", "Play", play),
  );
}

/**
 * @param {Deck} deck
 * @param {AbortSignal} signal
 */
function filePanel(deck, signal) {
  const path = `decks/${deck.id}/file`;
  return h(
    "section.box",
    h("h2", "Its file"),
    h(".buttons", h("a.button", { href: `api/${path}`, download: true }, "As it is"), downloads(path, deck.forms)),
    !deck.why_off && uploader("Upload a new version", () => deck.game, deck, signal),
  );
}
