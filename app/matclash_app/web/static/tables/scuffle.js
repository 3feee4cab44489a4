// SCUFFLE!, with any deck. Each colour also has a shape.

import { icon, wrestlers } from "../art.js";
import { cardFace } from "../cards.js";
import { counted, h, range, tally } from "../dom.js";
import { mat, pending, scoreboard } from "./wrestling.js";

const ROW_SIZE = 3;
const LAST_PERIOD = 3;
const SIGNS = { infraction: ["fall", "flag"], conduct: ["tempo", "swap"], end_of_period: ["wild", "bell"] };

const CONTROLS = [
  { name: "ready", label: "Ready" },
  { name: "let_score", label: "Let it score" },
];

export const controls = (view) => (["choice", "row_discard"].includes(view.phase) ? [] : CONTROLS);
export const victory = ({ result }) => result.how === "tech_fall" && "by technical fall";
export const swatch = (colour) => h(`span.swatch.${colour}`, { role: "img", "aria-label": colour });

export function face(card) {
  const common = { title: card.title, text: card.text, ability: card.ability };
  if (card.kind === "action") return cardFace({ ...common, tone: card.colour, art: swatch(card.colour) });
  if (card.kind !== "scoring")
    return cardFace({ ...common, tone: SIGNS[card.kind][0], art: icon(SIGNS[card.kind][1]) });
  const isFall = card.points === "fall";
  const scene =
    { neutral: "takedown", bottom: card.after === "top" ? "top" : "escape" }[card.position] ?? "pin";
  const foot = [
    h("span", icon("sword"), swatch(card.attack)),
    h("span", icon("shield"), swatch(card.defend)),
  ];
  return cardFace({
    ...common,
    tone: card.attack,
    art: wrestlers(scene),
    badge: isFall ? "Fall" : `+${card.points}`,
    foot,
  });
}

export function arena(stage) {
  const { view, them } = stage;
  const facts = (seat) => [
    counted(view.hand_sizes[seat], "card"),
    ...Object.entries(view.infractions[seat]).map(
      ([chart, calls]) => calls > 0 && counted(calls, `${chart} call`),
    ),
    ...pending(stage, seat),
    view.plays_again === seat && "plays again",
  ];
  const clock = [
    h("b", view.period > LAST_PERIOD ? "Overtime" : `Period ${view.period}`),
    h("small", `${counted(view.turns_left, "turn")} left`),
  ];
  const pinning = view.attack && stage.cards.get(view.attack.card).points === "fall" ? view.attack.by : null;
  return [
    scoreboard(stage, clock, facts),
    stage.rivalHand(view.hand_sizes[them], view.known[them]),
    h(".ring", row(stage, 0), h(".middle", mat(stage, pinning), piles(stage)), row(stage, 1)),
  ];
}

function row(stage, seat) {
  const { rows, attack } = stage.view;
  const laid = rows[seat].map((key, place) =>
    stage.entering(stage.smallCard(key), `row ${seat} ${key} ${place - rows[seat].indexOf(key)}`),
  );
  const isAttacking = attack?.by === seat;
  if (isAttacking)
    laid.push(
      h(
        "span.attacking",
        stage.smallCard(attack.on),
        stage.entering(stage.smallCard(attack.card), `attack ${seat}`),
      ),
    );
  const vacant = range(Math.max(ROW_SIZE - laid.length, 0)).map(() => h("span.vacant"));
  return h(
    `.row.seat-${seat}`,
    h(".laid", laid, vacant),
    h("span.caption", `${stage.whose(seat)} row${rowNews(stage.view, seat)}`),
  );
}

function rowNews({ attack, row_discards }, seat) {
  const losing = row_discards ? row_discards[0][seat] + row_discards[1][seat] : 0;
  if (losing > 0) return `: loses ${counted(losing, "card")}`;
  if (attack?.by !== seat) return "";
  return attack.bonus ? `: attacking, +${attack.bonus}!` : ": attacking!";
}

function piles(stage) {
  const { discards, pile_size } = stage.view;
  const actions = tally(discards).filter(([key]) => stage.cards.get(key).kind === "action");
  const seen = actions.map(([key, copies]) => `${stage.cards.get(key).label} ×${copies}`).join(", ");
  const caption = h(
    "button.caption",
    { type: "button" },
    `${pile_size} in the pile, ${discards.length}\u00a0discarded`,
  );
  return stage.explain(caption, `Action cards among the discards: ${seen || "none"}.`);
}
