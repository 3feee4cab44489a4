// Choosing a game, an opponent and a deck.

import { get, openTable, post, tell, upload } from "./api.js";
import { icon, robot, wrestlers } from "./art.js";
import { button, dropDown, h, put, remember, remembered } from "./dom.js";
import { companyButtons } from "./friends.js";
import { courseLinks, levelNotes, welcome } from "./learning/lobby_parts.js";
import { logo } from "./room.js";
import { savedGames } from "./saved_games.js";
import { pokerCard } from "./tables/grapple.js";
import { swatch } from "./tables/scuffle.js";

const POSTERS = {
  folkstyle: () => wrestlers("takedown"),
  freestyle: () => wrestlers("throw", 1),
  folkstyle_dual: () => wrestlers("top", 1),
  freestyle_dual: () => wrestlers("victory"),
  scuffle: () => [wrestlers("neutral"), h("span.swatches", ["blue", "yellow", "green"].map(swatch))],
  grapple: () => ["Qs", "Kh", "As"].map(([rank, suit]) => pokerCard({ rank, suit })),
  scraplords: () => [0, 1, 2].map((number) => h(`span.seat-${number % 2}`, robot(number + 1))),
};

function choice(group, value, isChosen, onchange, ...content) {
  return h(
    `label.choice.${group}`,
    h("input", { type: "radio", name: group, value, checked: isChosen, onchange }),
    content,
  );
}

/** The last choices. A game or deck that is newly named to `matclash serve` comes first instead. */
function lastChoices(menu) {
  const last = {
    decks: {},
    opponents: {},
    standIn: "level:4",
    seat: 0,
    ...remembered("lobby", {}),
  };
  const named = JSON.stringify(menu.named);
  if (menu.named && named !== last.named) {
    last.game = menu.first;
    delete last.decks[menu.first];
  }
  if (!menu.games.some(({ name }) => name === last.game)) last.game = menu.first;
  return { ...last, named };
}

export async function showLobby(signal) {
  const [menu, saved] = await Promise.all([get("menu", signal), savedGames(signal)]);
  // Only now, since the list of games has given a new browser its cookie.
  const progress = await get("progress", signal);
  document.title = "matclash";
  const last = lastChoices(menu);
  const choose = (changes) => remember("lobby", Object.assign(last, changes));
  // What is asked for: the last choices, as far as this game and deck offer them.
  const wanted = {};
  let standIn;
  const opponents = h("fieldset.opponents");
  const fields = h(".fields");
  const seatField = h(".seat");
  const watching = h(".watching");
  const note = h("p.muted");
  const ownDeck = h("a.button", "Bring your deck");
  const builder = h("a.button", "Build a deck");
  const [offer, links] = [h(".offer"), h(".course")];

  const keep = (choices, key) => choices.find((each) => each.key === key) ?? choices[0];
  const start = (more) => (choose({}), openTable(() => post("tables", { ...wanted, ...more })));

  const company = h(
    ".company",
    companyButtons((company) => post("tables", { game: wanted.game, deck: wanted.deck, seat: wanted.seat, company })),
  );

  function drawDecks() {
    const { decks, title, has_own_decks } = menu.games.find((game) => game.name === last.game);
    put(offer, welcome(progress.games[last.game], title.split(": ")[0]));
    put(links, courseLinks(progress.games[last.game]));
    const deck = keep(decks, last.decks[last.game]);
    ownDeck.href = `#decks/${last.game}`;
    builder.hidden = !has_own_decks;
    post(`games/${last.game}/prepare`).catch(() => {}); // It only saves time.
    const pickDeck = (key) => {
      choose({ decks: { ...last.decks, [last.game]: key } });
      drawDeck(keep(decks, key));
    };
    const labels = decks.map(({ key, label }) => [key, label]);
    put(fields, dropDown("Deck", labels, deck.key, pickDeck), seatField);
    drawDeck(deck);
  }

  function drawDeck(deck) {
    const [standing, offered] = [progress.games[last.game], deck.opponents];
    builder.href = `#builds/${last.game}/${deck.key}`;
    const { suggested, why } = standing.record;
    // An opponent that was picked stands until another level is suggested.
    const picked = last.opponents[last.game];
    const opponent = keep(offered, picked?.suggested === suggested ? picked.key : `level:${suggested}`).key;
    const seat = deck.seats.length ? last.seat : 0;
    Object.assign(wanted, { game: last.game, deck: deck.key, opponent, seat });
    standIn = keep(offered, last.standIn).key;
    const pickSeat = (value) => choose({ seat: (wanted.seat = Number(value)) });
    put(seatField, deck.seats.length > 0 && dropDown("Seat", [...deck.seats.entries()], seat, pickSeat));
    const choices = offered.map(({ key, name, level, blurb, number }) => {
      const onchange = () => {
        wanted.opponent = key;
        choose({ opponents: { ...last.opponents, [last.game]: { key, suggested } } });
      };
      return choice(
        "opponent",
        key,
        key === wanted.opponent,
        onchange,
        h("b", level, h("small", name)),
        h("span.blurb", blurb),
        number && levelNotes(standing, number),
      );
    });
    put(opponents, h("legend", "Opponent"), choices, h("p.muted", why));
    put(note, deck.note);
    const bots = offered.map(({ key, name }) => [key, name]);
    put(
      watching,
      button("", "Watch two bots", () => start({ stand_in: standIn })),
      dropDown("In your seat", bots, standIn, (key) => choose({ standIn: (standIn = key) })),
    );
  }

  const games = menu.games.map(({ name, title, pitch }) => {
    const [heading, detail] = title.split(": ");
    const onchange = () => (choose({ game: name }), drawDecks());
    const poster = h(
      `span.poster.poster-${name}`,
      { "aria-hidden": "true" },
      POSTERS[name]?.() ?? icon("star"),
    );
    return choice(
      "game",
      name,
      name === last.game,
      onchange,
      poster,
      h("b", heading),
      h("small", detail),
      h("span.pitch", pitch),
    );
  });
  const picker = h("input", { type: "file", accept: ".yaml,.yml,.json", hidden: true, onchange: openReplay });

  async function openReplay() {
    const [file] = picker.files;
    if (file?.size > menu.largest_replay)
      tell(`${file.name} is larger than the limit of ${menu.largest_replay.toLocaleString("en")} bytes.`);
    else if (file) await openTable(() => upload(file));
    picker.value = "";
  }

  drawDecks();
  const form = h(
    "form",
    { onsubmit: (event) => (event.preventDefault(), start()) },
    h("fieldset.games", h("legend", "Game"), games),
    h(
      ".ways",
      links,
      builder,
      ownDeck,
      button("", "Open a replay", () => picker.click()),
      picker,
    ),
    h(".corner", opponents, fields, note, h("button.button.primary.go", "Play"), company, watching),
  );
  const masthead = h(
    "header",
    h("h1", logo()),
    h("p", "Pick a game. Learn it in a few lessons, then climb five levels of bots."),
    saved.latest,
  );
  return {
    element: h(
      "main.lobby",
      masthead,
      progress.is_new && offer,
      form,
      saved.list,
      h("footer", "Unofficial. Each game belongs to its publisher: see its Rules."),
    ),
  };
}
