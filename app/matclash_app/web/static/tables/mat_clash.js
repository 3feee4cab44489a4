// Mat Clash, in both styles, as one bout or a dual.

import { icon, isScene, wrestlers } from "../art.js";
import { cardFace } from "../cards.js";
import { counted, h, range, spaced, tally } from "../dom.js";
import { mat, pending, scoreboard } from "./wrestling.js";

const DUAL_BOUTS = 5;
const TRAIL_LENGTH = 3;
const CONTROLS = [
  { name: "draw", label: "Draw", atOnce: true },
  { name: "end_turn", label: "End turn", atOnce: true },
  { name: "pass", label: "Pass", atOnce: true },
];

export const controls = () => CONTROLS;

export function victory({ result: { winner, how }, team_score }) {
  if (team_score) return `the dual, ${team_score[winner]}–${team_score[1 - winner]}`;
  return how === "tech_fall" && "by technical fall";
}

export function face({ title, kind, art, badge, note, text, ability }) {
  return cardFace({
    title,
    tone: kind,
    art: isScene(art) ? wrestlers(art) : icon(art),
    badge,
    foot: note && h("span.card-note", note),
    text,
    ability,
  });
}

export function arena(stage) {
  const { view, them } = stage;
  const isDualOver = Boolean(view.bouts && view.result);
  const facts = (seat) =>
    isDualOver
      ? [counted(view.bouts.filter((bout) => bout.winner === seat).length, "bout") + " won"]
      : [
          counted(view.hand_sizes[seat], "card"),
          counted(view.draws_left[seat], "draw"),
          ...pending(stage, seat),
          view.plays_again?.[seat] && "plays again after the next card",
        ];
  const clock = view.bouts
    ? teamScore(stage)
    : [h("b", counted(view.transitions, "transition")), h("small", `${view.pile_size} in the pile`)];
  const pinning = view.phase === "answer" ? view.attack.by : null;
  return [
    scoreboard(stage, clock, facts, isDualOver ? view.team_score : view.score),
    view.bouts && boutCard(stage),
    stage.rivalHand(view.hand_sizes[them], view.shown[them]),
    h(".ring", trail(stage, 0), mat(stage, pinning), trail(stage, 1)),
  ];
}

function teamScore({ view }) {
  if (view.result) return [h("b", "Team score"), h("small", "Final")];
  return [h("b", `Team ${view.team_score.join("–")}`), h("small", counted(view.transitions, "transition"))];
}

function boutCard(stage) {
  const { view, me, them } = stage;
  const count = Math.max(DUAL_BOUTS, view.bouts.length + (view.result ? 0 : 1));
  const bouts = range(count).map((number) => {
    const bout = view.bouts[number];
    if (!bout)
      return h("li", { "aria-current": number === view.bouts.length && "step" }, `Bout ${number + 1}`);
    const how = bout.how === "fall" ? "by fall" : `${bout.score[me]}–${bout.score[them]}`;
    const item = h(`li.done.seat-${bout.winner}`, `${bout.winner === me ? "Won" : "Lost"} ${how}`);
    return stage.explain(
      stage.entering(item, `bout ${number}`),
      `Bout ${number + 1}: ${stage.about.names[bout.winner]} won by ${spaced(bout.how)}.`,
    );
  });
  return h("ol.bouts", bouts);
}

/** The seat's latest cards, newest on top. */
function trail(stage, seat) {
  const plays = stage.scene.trail
    .map((play, order) => ({ ...play, order }))
    .filter((play) => play.seat === seat);
  const cards = plays.slice(-TRAIL_LENGTH).map(({ card, wild, spent, order }) => {
    const element = stage.smallCard(card);
    if (wild) element.append(h("span.copies", stage.cards.get(spent).label));
    element.classList.toggle("latest", order === stage.scene.trail.length - 1);
    return stage.entering(element, `play ${order}`);
  });
  const listed = (keys) =>
    tally(keys)
      .map(([key, copies]) => `${stage.cards.get(key).label}${copies > 1 ? ` ×${copies}` : ""}`)
      .join(", ");
  const { played, discarded } = stage.view;
  const words = [
    `${stage.subject(seat, "have", "has")} played: ${listed(played[seat]) || "nothing"}.`,
    discarded?.[seat].length ? `Discarded: ${listed(discarded[seat])}.` : "",
  ];
  const caption = h("button.caption", { type: "button" }, `${played[seat].length} played`);
  return h(`.trail.seat-${seat}`, h(".fan", cards), stage.explain(caption, words.join(" ").trim()));
}
