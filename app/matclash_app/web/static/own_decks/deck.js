// @ts-check
// One version of a designer's deck: its cards as they were read, games on it, and its audits and mends.

import { get, openTable, post } from "../api.js";
import { button, counted, dropDown, h, remember, remembered, showDialog } from "../dom.js";
import { companyButtons } from "../friends.js";
import { editor } from "./editing.js";
import { downloads, frame, uploader } from "./files.js";
import { cardsPanel } from "./gallery.js";
import { jobPanels, showAudit } from "./jobs.js";
import { peoplePanel } from "./people.js";
import { unusedList } from "./reading.js";
import { findingItem } from "./reports.js";
import { deleteButton, noteField, openUploadedVersion, versionPanels } from "./versions.js";
import { changeTable, sentence, settingLabel } from "./words.js";

/**
 * @typedef {object} OwnParts
 * @property {string} id
 * @property {string} name
 * @property {number} number
 * @property {string} comment
 * @property {boolean} is_yours
 * @property {string} game
 * @property {string} title
 * @property {string} table
 * @property {string} note
 * @property {string[]} notes
 * @property {string[]} rules
 * @property {[string, string][]} phrases Of abilities, each after the part that it can be.
 * @property {string[]} seats
 * @property {string[]} forms
 * @property {string[]} dropped
 * @property {import("./reports.js").Finding[]} findings
 * @property {import("./gallery.js").Card[]} cards
 * @property {import("./gallery.js").Card[]} spare_cards Those that the file has no copies of.
 * @property {import("./words.js").Change[]} options
 * @property {{key: (string | number)[], value: number | boolean}[]} settings
 * @property {import("./reading.js").Answers} answers
 * @property {import("./reading.js").Unused[]} unused
 * @property {import("./versions.js").Version[]} versions
 * @property {import("./versions.js").Since | null} since
 * @property {{key: string, name: string, level: string}[]} opponents
 * @property {{goals: string[], keep: string[]}} aims
 * @property {import("./goals.js").GoalName[]} goal_names
 * @property {{key: string, label: string}[]} keepable
 * @property {import("./words.js").Labels} labels
 * @property {{size: number, copies: number} | null} deck_limits Where players can build decks from it.
 *
 * @typedef {OwnParts & import("./files.js").Terms} Deck
 */

/**
 * @param {string} id
 * @param {Record<string, any>} designs
 * @param {AbortSignal} signal
 */
export async function showDeck(id, designs, signal) {
  // First, since it gives a new browser its cookie.
  /** @type {Deck} */
  const deck = await get(`decks/${id}`, signal);
  const [{ jobs }, { games }] = await Promise.all(["jobs", "tables"].map((part) => get(`decks/${id}/${part}`, signal)));
  const [versions, people, play] = [versionPanels(deck, showAudit), peoplePanel(games), playPanel(deck)];
  const editing = editor(deck);
  /** @param {Deck["versions"]} all */
  const onVersions = (all) => {
    versions.update(all);
    people.update(all.find((each) => each.id === id)?.figures);
  };
  const showRules = () =>
    showDialog(
      "The rules under this deck",
      deck.rules.map((text) => h("p", text)),
    );
  const element = frame(
    deck.name,
    [button(".quiet", "Rules", showRules), h("a.button.quiet", { href: `#decks/${deck.game}` }, "Decks")],
    heading(deck, versions.latest),
    versions.verdict,
    readingPanel(deck),
    h(
      ".columns",
      h(
        ".stack",
        facesPanel(deck),
        versions.changes,
        cardsPanel(deck, designs[deck.table].face, play.tryCard, editing),
        optionsPanel(deck, editing),
        versions.all,
        people.element,
      ),
      h(
        ".stack",
        play.element,
        jobPanels(deck, jobs, onVersions, signal),
        filePanel(deck, signal),
      ),
    ),
    editing.bar,
  );
  return { element };
}

/** @param {Deck} deck */
const hasCardList = (deck) => deck.forms.includes("xlsx");

/**
 * @param {Deck} deck
 * @param {Element} latest
 */
function heading(deck, latest) {
  const { cards } = deck;
  const size = cards.reduce((sum, card) => sum + card.copies, 0);
  return [
    h("h1.file-name", deck.name, " ", h("small", `version ${deck.number}`)),
    h(
      "p.lead",
      deck.title,
      hasCardList(deck) && ` · ${counted(size, "card")} of ${counted(cards.length, "kind")}`,
      latest,
    ),
    noteField(deck),
  ];
}

/** @param {Deck} deck */
function readingPanel({ name, notes, unused }) {
  const rest = unused.length > 0 && h("details", h("summary", `${counted(unused.length, "part")} of the file not used`), unusedList(unused));
  // The list says those, with the reasons.
  const others = notes
    .map((note) => (note.startsWith(`${name}: `) ? note.slice(name.length + 2) : note))
    .filter((note) => !(rest && /^\w+ that are not used: /.test(note)));
  if (!others.length) return rest && h("section.box.notes", rest);
  return h(
    "section.box.notes",
    h("h2", "Check how it was read"),
    others.map((note) => h("p", sentence(note))),
    rest,
  );
}

/** @param {Deck} deck */
function facesPanel({ findings }) {
  const items = findings.filter(({ inherited }) => !inherited).map((finding) => findingItem(finding));
  return items.length > 0 && h("section.box", h("h2", "What the cards' faces show"), h("ul.stack.scrolling", items));
}

/**
 * @param {Deck} deck
 * @param {ReturnType<typeof editor>} editing
 */
function optionsPanel(deck, editing) {
  const fields = deck.settings.map(({ key, value }) => {
    const label = settingLabel(key.map((part) => (typeof part === "number" ? part + 1 : part)).join("."));
    return { key, value, label, title: label };
  });
  const edit = () => showDialog("Options", editing.form(fields)).classList.add("own-decks");
  const changes = deck.options.length
    ? h(".scrolling", { tabindex: 0 }, changeTable(deck.options, "Standard", "Yours", deck.labels))
    : h("p", "Every option is as in the standard game.");
  return h("section.box", h("h2", "Options"), changes, editing.canEdit && h(".buttons", button("", "Change options", edit)));
}

/** @param {Deck} deck */
function playPanel({ id, opponents, seats, note }) {
  const last = remembered("own deck", {});
  const first = opponents.find(({ key }) => key === last.opponent) ?? opponents[0];
  const wanted = { opponent: first.key, seat: 0 };
  const hints = h("input", { type: "checkbox", checked: remembered("hint", false) });
  /** @param {string} [card] */
  const play = (card) => {
    remember("own deck", { opponent: wanted.opponent });
    remember("hint", hints.checked);
    openTable(() => post(`decks/${id}/tables`, { ...wanted, card }));
  };
  const names = opponents.map(({ key, name, level }) => [key, `${level}: ${name}`]);
  /** @param {string} key */
  const chooseOpponent = (key) => void (wanted.opponent = key);
  /** @param {string} seat */
  const chooseSeat = (seat) => void (wanted.seat = Number(seat));
  const element = h(
    "section.box",
    h("h2", "Play it"),
    h(
      ".buttons",
      dropDown("Against", names, wanted.opponent, chooseOpponent),
      seats.length > 0 && dropDown("Seat", [...seats.entries()], 0, chooseSeat),
      h("label.tick", hints, "With hints"),
    ),
    note && h("p.muted", note),
    h(
      ".buttons.halves",
      button(".primary", "Play", () => play()),
      companyButtons((company) => post(`decks/${id}/tables`, { seat: wanted.seat, company })),
    ),
  );
  return { element, tryCard: play };
}

/**
 * @param {Deck} deck
 * @param {AbortSignal} signal
 */
function filePanel(deck, signal) {
  const path = `decks/${deck.id}/file`;
  const place = { label: "Upload a new version", game: () => deck.game, after: deck, onKept: openUploadedVersion };
  return h(
    "section.box",
    h("h2", "Its file"),
    h(".buttons", h("a.button", { href: `api/${path}`, download: true }, "Download your file")),
    h("details", h("summary", "In another form"), h(".buttons", downloads(path, deck.forms))),
    deck.is_yours && [!deck.why_off && uploader(place, deck, signal), deleteButton(deck)],
  );
}
