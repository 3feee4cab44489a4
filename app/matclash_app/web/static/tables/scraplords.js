// ScrapLords, with any cards. The viewer's gates are at the bottom, and their characters point up.

import { icon, robot } from "../art.js";
import { cardFace, pips } from "../cards.js";
import { counted, h, range, tally } from "../dom.js";

const COLUMNS = [..."bcdefg"];
const ROWS = 6;
const STRIDES = { forward: [0, 1], back: [0, -1], left: [-1, 0], right: [1, 0] };
const TONES = {
  bounty: "tempo",
  perk: "tempo",
  attack: "fall",
  defense: "guard",
  trap: "wild",
  item: "neutral",
};
const SIGNS = {
  bounty_item: "coin",
  back_lot_defense: "lock",
  free_draw: "magnet",
  attack_upgrade: "sword",
  condition: "drop",
  defense_upgrade: "shield",
  tele_portal: "out",
  bargaining_chip: "coin",
  stopping_trap: "clock",
  defeating_trap: "teeth",
  usable_item: "bolt",
  held_bounty: "coin",
  perk: "bolt",
  trap: "teeth",
};
const TURN_CONTROLS = [
  { name: "draw", label: "Draw" },
  { name: "end_turn", label: "End turn" },
];

export const BUILDS_ACTIONS = true;
export const controls = (view) => (view.phase === "turn" || !view.legal.length ? TURN_CONTROLS : []);

const art = (card) => (card.kind === "character" ? robot(card.number) : icon(SIGNS[card.type]));
const stats = (attack, defense) => [h("span", icon("sword"), attack), h("span", icon("shield"), defense)];

export function face(card) {
  const { title, ability } = card;
  if (card.kind !== "character")
    return cardFace({
      title,
      ability,
      text: card.text,
      tone: TONES[card.kind],
      art: art(card),
      badge: card.mark,
    });
  const foot = [stats(card.attack, card.defense), h("span", icon("coin"), card.value)];
  // The figures say the rest. All of its text is told when the card is pointed at.
  const text = [card.skills, ...(card.tags ?? [])].filter(Boolean).join(", ");
  return cardFace({ title, ability, text, tone: "scrap", art: art(card), foot });
}

export function arena(stage) {
  const { view, me } = stage;
  const more = (seat) =>
    seat === me ? turn(stage) : stage.rivalHand(view.hand_sizes[seat], view.shown[seat]);
  return h(".yard", crew(stage, 0, more(0)), board(stage), crew(stage, 1, more(1)));
}

function inBackLot(card) {
  if (card.kind !== "character") return `: ${card.text}`;
  return card.from_back_lot ? `: ${card.from_back_lot}` : ".";
}

function crew(stage, seat, more) {
  const { view } = stage;
  const [won, goal] = [view.bounties[seat], stage.about.limits.bounties_to_win];
  const lot = tally(view.back_lots[seat]).map(([key, copies]) => [stage.cards.get(key), copies]);
  const chips = lot.map(([card, copies]) =>
    stage.entering(
      h("span.chip", art(card), h("span", card.label), copies > 1 && `×${copies}`),
      `lot ${seat} ${card.key} ${copies}`,
    ),
  );
  const words = lot.map(
    ([card, copies]) =>
      `${card.label}${copies > 1 ? ` ×${copies}` : ""}${inBackLot(card)}`,
  );
  const backLot = h(
    "button.back-lot",
    { type: "button", "aria-label": `${stage.whose(seat)} Back-Lot` },
    chips,
  );
  return h(
    `.crew.seat-${seat}`,
    stage.nameplate(seat),
    h(
      "span.bounties",
      stage.entering(h("b.score", won), `bounties ${seat} ${won}`),
      h("span", `of ${goal}`, h("span.noun", " bounties"), pips(won, goal)),
    ),
    h("small.facts", `${view.hand_sizes[seat]} in hand · ${view.deck_sizes[seat]} to draw`),
    stage.explain(backLot, `${stage.whose(seat)} Back-Lot. ${words.join(" ") || "It is empty."}`),
    more,
  );
}

function turn(stage) {
  const { view } = stage;
  const { attack } = view;
  const odds =
    attack?.actions > 0 &&
    h(
      "b.clash",
      `${attack.duel ? "Duel" : "Attack"} ${attack.total} against ${attack.defense}`,
      attack.first_strike && h("small", "First strike cancels it"),
    );
  const actions =
    !view.result &&
    h(
      "span",
      `${stage.subject(view.active, "have", "has")} ${counted(view.actions_left, "action")}`,
      pips(view.actions_left, Math.max(view.actions_left, stage.about.limits.actions_per_turn)),
    );
  return h(
    `.turn.seat-${view.active}`,
    h("b", `Turn ${view.turn} of ${stage.about.limits.turn_limit}`),
    actions,
    odds,
  );
}

function beside(tile, direction) {
  const [across, along] = STRIDES[direction];
  return String.fromCharCode(tile.charCodeAt(0) + across) + (Number(tile[1]) + along);
}

/** The tile that a move is aimed at, if any. */
function aim(name, { board, selected, attack }) {
  if (Object.hasOwn(board, name)) return name;
  const [, verb, direction] = name.match(/^(?:(duel|attack|team)_)?(forward|back|left|right)$/) ?? [];
  if (!direction) return null;
  let tile = beside(verb === "team" ? attack.target : selected, direction);
  while (verb === "attack" && Object.hasOwn(board, tile) && !board[tile]?.card)
    tile = beside(tile, direction);
  return tile;
}

function board(stage) {
  const { view } = stage;
  const aimed = (tile) => [...stage.moves.keys()].filter((name) => aim(name, view) === tile);
  const tiles = range(ROWS).flatMap((fromTop) =>
    COLUMNS.map((column) => column + (ROWS - fromTop)).map((name) =>
      Object.hasOwn(view.board, name) ? tile(stage, name, aimed(name)) : h("span"),
    ),
  );
  return h(".board", { role: "group", "aria-label": "Board" }, tiles);
}

const signed = (number) => (number > 0 ? `+${number}` : String(number));

const groundMarks = ({ attack, defense, cost }) => [
  attack !== 0 && h("span", icon("sword"), signed(attack)),
  defense !== 0 && h("span", icon("shield"), signed(defense)),
  cost > 1 && h("span", icon("clock"), cost),
];

const groundWords = ({ attack, defense, cost }) =>
  [
    attack && `attack ${signed(attack)}`,
    defense && `defense ${signed(defense)}`,
    cost > 1 && `${cost} actions to enter`,
  ]
    .filter(Boolean)
    .join(", ");

/** What holds for a character just now, and is not printed on its card. */
function standingWords(on) {
  const notes = [
    ...(on.traits ?? []).map((trait) => trait.replaceAll("_", " ")),
    on.free_steps > 0 && counted(on.free_steps, "free step"),
    on.attacks_left > 0 && `can suffer ${counted(on.attacks_left, "more attack")}`,
    on.used_up && "ability used up",
  ].filter(Boolean);
  return (on.stopped ? " A trap holds it for this turn." : "") + (notes.length ? ` Now: ${notes.join(", ")}.` : "");
}

/** The other seat names tiles from its own end. */
const turned = (tile) => COLUMNS.at(-1 - COLUMNS.indexOf(tile[0])) + (ROWS + 1 - Number(tile[1]));

function tile(stage, name, moves) {
  const { view, me, them } = stage;
  const on = view.board[name] ?? {};
  const gate = { 1: me, [ROWS]: them }[name[1]];
  const [drawings, words] = [[], gate === undefined ? [] : [`${stage.whose(gate)} gate.`]];
  const ground = view.field_effects?.[name];
  if (ground) {
    drawings.push(h("span.ground", groundMarks(ground)));
    words.push(`Field effect: ${groundWords(ground)}.`);
  }
  if (on.trap) {
    const trap = stage.cards.get(on.trap_seat === me ? on.trap : stage.rival?.board[turned(name)].trap);
    drawings.push(
      h(`span.lying.trap.seat-${on.trap_seat}`, icon("teeth"), h("small", trap?.label ?? "Trap?")),
    );
    words.push(`${stage.whose(on.trap_seat)} ${trap ? `${trap.label}. ${trap.text}` : "trap, face down."}`);
  }
  if (on.face_down) {
    const card = stage.cards.get(on.face_down);
    drawings.push(h(`span.lying.fallen.seat-${on.face_down_seat}`, robot(card.number), h("small", "Down")));
    words.push(`${stage.whose(on.face_down_seat)} ${card.label}, face down: a bounty to claim.`);
  }
  if (on.card) {
    const card = stage.cards.get(on.card);
    const skills = [
      (on.range ?? card.range) > 1 && `⇡${on.range ?? card.range}`,
      (card.first_strike || on.traits?.includes("first_strike")) && icon("bolt"),
      card.ability && (on.used_up ? "☆" : "★"),
      on.free_steps > 0 && `»${on.free_steps}`,
      (on.stopped || on.traits?.includes("cannot_move")) && icon("lock"),
    ];
    const piece = h(
      `span.piece.seat-${on.seat}`,
      { class: on.seat === me ? "near" : "far" },
      robot(card.number),
      h("span.stats", stats(on.attack ?? card.attack, on.defense)),
    );
    drawings.push(stage.entering(piece, `${name} ${on.seat} ${on.card}`, on.card), h("span.skills", skills));
    words.push(
      `${stage.whose(on.seat)} ${card.label}. ${card.text}${standingWords(on)}`,
    );
  }
  const role = {
    [view.selected]: "acting",
    [view.attack?.attacker]: "acting",
    [view.attack?.target]: "target",
    [view.attack?.ally]: "ally",
  }[name];
  const description = [name, words.join(" ")].filter(Boolean).join(": ");
  const classes = [gate !== undefined && "gate", gate !== undefined && `seat-${gate}`, role];
  const attributes = {
    type: "button",
    class: classes,
    "aria-label": description,
    tabindex: !moves.length && !drawings.length && -1,
  };
  return stage.offer(
    h("button.tile", attributes, h("small.coordinate", name), drawings, role && h("small.role", role)),
    moves,
    description,
    { more: on.card && stage.cards.get(on.card).ability },
  );
}
