// What surrounds a table in play and in review: the top bar, the rules, the commentary and the hint.

import { button, h, percent, put, showDialog, spaced } from "./dom.js";

const KEYS =
  "Keys: Tab or the arrows choose a move, and Enter makes it. Esc cancels, H hints, U undoes, and ? shows this.";

export const logo = () =>
  h("a.logo", { href: "#", "aria-label": "matclash: choose a game" }, "mat", h("em", "clash"));

export function room(about, { tags, tools, felt, side }) {
  document.title = `${about.title} · matclash`;
  const rules = button(".quiet", "Rules", () => showRules(about));
  const { label, id, build } = about.deck;
  const home = build ? `#build/${build}/play` : id && `#deck/${id}`;
  const bar = h(
    "header.bar",
    logo(),
    h("h1", about.title),
    h("span.tags", label !== "Standard" && h("span.tag.deck-name", label), tags),
    h("nav", tools, rules, h("a.button.quiet", { href: home || "#" }, home ? "Deck" : "New game")),
  );
  return h(".room", bar, felt, h("aside.side", side));
}

/** For a bot that cannot play. */
export function chooseOpponent(about, why, choose) {
  const choices = about.opponents.map(({ key, name, level }) =>
    button("", `${level}: ${name}`, () => (dialog.close(), choose(key))),
  );
  const dialog = showDialog("Choose another opponent", h("p", why), h(".options", choices));
}

function showRules(about) {
  const differing = new Set(about.cards.map((card) => card.text)).size > 1;
  // Where each has a deck, both players know both lists.
  const { lists } = about.deck;
  const seats = about.person === 1 ? [1, 0] : [0, 1];
  const copies = ({ key, copies }) =>
    lists ? seats.map((seat) => (Object.hasOwn(lists[seat], key) ? lists[seat][key] : 0)).join(" : ") : `×${copies}`;
  const owners = seats.map((seat) => (seat === about.person ? "your" : `${about.names[seat]}'s`));
  const cards = about.cards.map((card) => [
    h("dt", card.label, " ", h("small", copies(card))),
    h("dd", card.text),
  ]);
  showDialog(
    "How to play",
    about.rules.map((text) => h("p", text)),
    h("p.muted", KEYS),
    differing && [h("h3", "The cards"), lists && h("p.muted", `With the copies in ${owners[0]} deck, and in ${owners[1]}.`), h("dl", cards)],
  );
}

/** Single keys, wherever the focus is, unless it is in a field or a dialog. */
export function onKeys(about, signal, actions) {
  const all = new Map(Object.entries({ "?": () => showRules(about), ...actions }));
  const listener = (event) => {
    const isTaken =
      event.ctrlKey || event.metaKey || event.altKey || event.target.closest("select, input, dialog");
    if (isTaken || !all.has(event.key)) return;
    event.preventDefault();
    all.get(event.key)();
  };
  addEventListener("keydown", listener, { signal });
}

export class Commentary {
  lines = [];
  element = h("ol.commentary", { role: "log", "aria-label": "Commentary", tabindex: 0 });

  constructor(stage, design) {
    const spelt = [...stage.cards].flatMap(([key, card]) => [
      [card.label.toLowerCase(), card],
      [spaced(key).toLowerCase(), card],
      [spaced(key), card],
    ]);
    const cards = new Map([...spelt, ...stage.cards]);
    const keys = [...cards.keys()].sort((a, b) => b.length - a.length);
    const choices = ["Player [01]", ...keys.map((key) => key.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"))];
    const pattern = new RegExp(`(?<![\\p{L}\\p{N}_])(${choices.join("|")})(?![\\p{L}\\p{N}_])`, "u");
    const mention = (word) => {
      const card = cards.get(word);
      return card ? h("span.mention", design.mention?.(card) ?? card.label) : stage.name(Number(word.at(-1)));
    };
    /** A line with the players' names and the cards' labels put in. */
    this.words = (line) => [
      line.text.split(pattern).map((part, index) => (index % 2 ? mention(part) : part)),
      line.made_for_you && h("small", " (your only move)"),
    ];
  }

  /** The last line. Before it stands one that it would hide: the latest score since the person's last choice. */
  recap(person = null) {
    const last = this.lines.at(-1);
    const isChoice = (line) => line.seat === person && !line.made_for_you;
    const isAnothers = (line) => line.seat !== last.seat;
    const since = this.lines.findLastIndex(person === null ? isAnothers : isChoice);
    const recent = this.lines.slice(Math.max(person === null ? since + 1 : since, 1));
    const telling =
      recent.findLast((line) => line.scores) ?? (last.is_quiet && recent.findLast((line) => !line.is_quiet));
    return [telling && telling !== last && [this.words(telling), " "], this.words(last)];
  }

  /** Replace the lines from `since` on. */
  update({ since, lines }) {
    this.lines.splice(since, Infinity, ...lines);
    while (this.element.childElementCount > since) this.element.lastChild.remove();
    this.element.append(
      ...lines.map((line) => h("li", { class: line.seat !== null && `seat-${line.seat}` }, this.words(line))),
    );
    this.scrollTo(this.lines.length - 1);
  }

  scrollTo(position) {
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const item = this.element.children[position];
    item.setAttribute("aria-current", "true");
    this.element.scrollTop = item.offsetTop + item.offsetHeight - this.element.clientHeight * 0.8;
  }
}

const LISTED_MOVES = 4;

/** Fill a panel with the bot's likeliest moves. `played` is listed too, however unlikely. */
export function drawHint(panel, hint, played) {
  panel.hidden = !hint;
  if (!hint) return;
  const listed = hint.moves.filter(
    (move, rank) => (rank < LISTED_MOVES && move.probability >= 0.005) || move.name === played,
  );
  const rows = listed.map((move) =>
    h(
      "li",
      { "--share": percent(move.probability) },
      h("span", move.label, move.name === played && h("small", " (played)")),
      h("b", percent(move.probability)),
    ),
  );
  put(
    panel,
    h(
      "h2",
      "The bot would play",
      hint.chance !== null && h("span.chance", h("b", percent(hint.chance)), " to win"),
    ),
    h("ul.shares", rows),
    hint.note && h("p.muted", hint.note),
  );
}
