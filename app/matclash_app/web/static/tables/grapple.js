// The grapple duel: two fighters' pools, the progression, the grid, and the hand of poker between them.

import { facing, icon, wrestlers } from "../art.js";
import { cardBacks } from "../cards.js";
import { counted, h, percent, range, spaced } from "../dom.js";
import { isNarrow } from "../gestures.js";

const SUITS = { c: "♣", d: "♦", h: "♥", s: "♠" };
const RANKS = "2 3 4 5 6 7 8 9 10 J Q K A".split(" ");
const STAGES = ["Neutral", "Put Over", "Held", "Pinned"];
const BOARD_SIZE = 5;
const WIDEST_GRID = 7;
const WIDEST_FOR_A_THUMB = 5;
const GRID_MOVE = /^(step|withdraw|throw_to|move)_([nsew]+)$/;
const GRID_CAPTIONS = {
  step: "Step to a lit square",
  withdraw: "Withdraw to a lit square",
  throw_to: "Throw them to a lit square",
  move: "Move to a lit square, and drag them along",
};

const ROUND_CONTROLS = [
  { name: "versus", label: "Start a Versus" },
  { name: "rise", label: "Rise" },
  { name: "swap", label: "Swap items" },
  { name: "let_go", label: "Let go" },
  { name: "wait", label: "Wait" },
];

export const controls = (view) => (view.phase === "round" ? ROUND_CONTROLS : []);
export const victory = ({ result }) => ({ pass_out: "by knockout", restrained: "by restraint" })[result.how];
export const family = (name) =>
  ({ pain_submission: "Pain submission", sleeper_hold: "Sleeper hold" })[name.replace(/_\d+$/, "")];

const symbol = (suit) => `${SUITS[suit]}\ufe0e`;
export const mention = ({ rank, suit }) => rank + symbol(suit);
export const pokerCard = ({ rank, suit }) => h(`span.poker.suit-${suit}`, h("b", rank), h("i", symbol(suit)));

export function arena(stage) {
  return [
    h(".fighters", fighter(stage, stage.me), progression(stage), fighter(stage, stage.them)),
    h(".floor", versus(stage), ground(stage)),
  ];
}

function fighter(stage, seat) {
  const { view } = stage;
  const pools = Object.entries(stage.about.limits.pools).map(([pool, full]) => {
    const left = view[pool][seat];
    const bar = h("span.level", { "--share": percent(Math.min(Math.max(left / full, 0), 1)) });
    return h(`.pool.${pool}`, h("span", pool), bar, stage.entering(h("b", left), `${pool} ${seat} ${left}`));
  });
  const item = (reach, weapon) =>
    reach === null ? "nothing" : weapon ? `${spaced(weapon)} (reach ${reach})` : `reach ${reach}`;
  const facts = [
    `${spaced(view.skill[seat])} skill`,
    `holds ${item(view.in_hand[seat], view.weapon_in_hand?.[seat])}`,
    `keeps ${item(view.kept[seat], view.weapon_kept?.[seat])}`,
    view.ally[seat] && "has an ally",
    view.posture[seat] !== "standing" && (view.posture[seat] === "ground" ? "on the ground" : "kneeling"),
    view.throw_earned[seat] && "throw earned",
    view.loses_round[seat] && "loses a round",
  ];
  return h(
    `.fighter.seat-${seat}`,
    stage.nameplate(seat),
    pools,
    h("small.facts", facts.filter(Boolean).join(" · ")),
  );
}

/** The viewer's advantage runs to the left, toward their own panel. */
function progression(stage) {
  const { view, me, them } = stage;
  const mine = me === 0 ? view.progression : -view.progression;
  const steps = [3, 2, 1, 0, -1, -2, -3].map((step) =>
    h(
      "li",
      { class: step !== 0 && `seat-${step > 0 ? me : them}`, "aria-current": step === mine && "step" },
      STAGES[Math.abs(step)],
    ),
  );
  const leader = mine > 0 ? me : them;
  const pinned =
    view.pinned_rounds > 0
      ? `: pinned for ${view.pinned_rounds} of ${counted(view.pin_rounds, "round")}`
      : "";
  const words = mine
    ? `${stage.subject(leader, "have", "has")} the advantage${pinned}`
    : view.wrestling
      ? "Wrestling, all level"
      : "Not yet wrestling";
  return h(
    ".progression",
    h("b", `Round ${view.round} of ${view.round_limit}`),
    stage.entering(pose(stage, mine, leader), `pose ${mine} ${view.wrestling}`),
    h("ol", steps),
    h("small", words),
  );
}

function pose({ view, me, them }, advantage, leader) {
  if (view.result && view.result.winner !== null) return wrestlers("victory", view.result.winner);
  if (advantage) return wrestlers(["takedown", "top", "pin"][Math.abs(advantage) - 1], leader);
  const posture = (seat) =>
    view.wrestling && view.posture[seat] === "standing" ? "stance" : view.posture[seat];
  return facing(me, posture(me), posture(them));
}

function whyItWins({ showdown, winner, decided_by }) {
  if (decided_by) return `wins: ${decided_by}`;
  return showdown ? `wins: beats ${showdown[1 - winner]}` : "wins";
}

function versus(stage) {
  const { view, me, them } = stage;
  const hand = view.versus;
  const fives = stage.scene.counting;
  const counting = fives && (hand.winner === null ? fives.flat() : fives[hand.winner]);
  const dealt = (key, place, faceUp) => {
    const label = [stage.cards.get(key).label, faceUp && "face up", counting?.includes(key) && "counts"]
      .filter(Boolean)
      .join(", ");
    const card = h(
      "span.dealt",
      { role: "img", "aria-label": label, class: counting && (counting.includes(key) ? "counts" : "idle") },
      pokerCard(stage.cards.get(key)),
      faceUp && h("small", "open"),
    );
    return stage.entering(card, `${place} ${key}`);
  };
  const held = (seat) => {
    const height = (key) => RANKS.indexOf(stage.cards.get(key).rank);
    const highFirst = (keys) => keys.toSorted((a, b) => height(b) - height(a));
    const hidden = hand.hidden[seat] ?? stage.rival?.versus.hidden[seat];
    const best = hand.showdown?.[seat] ?? (seat === me ? view : stage.rival)?.best_hand;
    const note =
      hand.withdrawn === seat
        ? "withdrew"
        : [best, hand.winner === seat && whyItWins(hand)]
            .filter(Boolean)
            .join(" · ");
    const cards = [
      hidden ? highFirst(hidden).map((key) => dealt(key, seat)) : cardBacks(hand.hidden_sizes[seat]),
      highFirst(hand.face_up[seat]).map((key) => dealt(key, seat, true)),
    ];
    return h(".holding", h(".cards", cards), h("span.best", stage.name(seat), note && ` · ${note}`));
  };
  const board = h(
    ".cards",
    range(BOARD_SIZE).map((place) =>
      hand?.board[place] ? dealt(hand.board[place], "board") : h("span.vacant"),
    ),
  );
  if (!hand) return h(".versus", board, h("span.stake", "No Versus yet. Each is a hand of poker for Sweat."));
  const isPast = view.phase === "round";
  const stake = [
    isPast && "Last Versus",
    hand.wager ? `Wager ${hand.wager} (${hand.tier})` : "No wager matched",
    hand.to_match > 0 && !isPast && `${hand.to_match} to match`,
  ];
  return h(
    ".versus",
    { class: isPast && "past" },
    held(them),
    h(".holding", board, h("span.stake", stake.filter(Boolean).join(" · "))),
    held(me),
  );
}

function ground(stage) {
  const { view, me } = stage;
  const places = view.squares.map((square) => [square.charCodeAt(0) - 97, Number(square.slice(1)) - 1]);
  const targets = new Map();
  let caption = "";
  for (const name of stage.moves.keys()) {
    const [, kind, compass] = name.match(GRID_MOVE) ?? [];
    if (!kind) continue;
    const times = (letter) => compass.split(letter).length - 1;
    const [east, north] = [times("e") - times("w"), times("n") - times("s")];
    const square = String([places[me][0] + east, places[me][1] + north]);
    targets.set(square, {
      names: [...(targets.get(square)?.names ?? []), name],
      turn: Math.atan2(east, north),
    });
    caption = GRID_CAPTIONS[kind];
  }
  // Of a large grid, only the part around the fighters is drawn.
  const [columns, rows] = view.grid.map((size, axis) => {
    const along = places.map((place) => place[axis]);
    return range(size).filter(
      (line) => size <= WIDEST_GRID || (line >= Math.min(...along) - 2 && line <= Math.max(...along) + 2),
    );
  });
  // Squares too small for a thumb are only a map, and their moves become buttons.
  if (isNarrow() && Math.max(columns.length, rows.length) > WIDEST_FOR_A_THUMB) {
    targets.clear();
    caption = "";
  }
  const square = (column, row) => {
    const seat = places.findIndex(([x, y]) => x === column && y === row);
    const token =
      seat >= 0 &&
      stage.entering(
        h(
          `span.token.seat-${seat}`,
          { class: seat === me && "own" },
          seat === stage.about.person ? "You" : initials(stage, seat),
        ),
        `token ${seat} ${view.squares[seat]}`,
        `token ${seat}`,
      );
    const target = targets.get(String([column, row]));
    if (!target)
      return h("span.square", token || h("small", `${String.fromCharCode(97 + column)}${row + 1}`));
    const label = target.names.map((name) => stage.moves.get(name).label).join(", or ");
    return stage.offer(
      h(
        "button.square",
        { type: "button", "aria-label": label, "--turn": `${target.turn}rad` },
        token || icon("arrow"),
      ),
      target.names,
    );
  };
  const grid = h(
    ".grid",
    { "--columns": columns.length, "--longest": Math.max(columns.length, rows.length) },
    rows.toReversed().map((row) => columns.map((column) => square(column, row))),
  );
  return h(".ground", grid, h("span.caption", caption));
}

const initials = (stage, seat) =>
  stage.about.names[seat]
    .split(" ")
    .map((word) => word[0])
    .join("")
    .slice(0, 2);
