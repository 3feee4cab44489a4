// What the two wrestling card games share: the scoreboard and the mat.

import { wrestlers } from "../art.js";
import { h } from "../dom.js";

/** Seat 0 is on the left, as in the commentary. `facts(seat)` are small notes under each name; `middle` goes between the scores. */
export function scoreboard(stage, middle, facts, scores = stage.view.score) {
  const corner = (seat) => {
    const score = scores[seat];
    return h(
      `.wrestler.seat-${seat}`,
      h("span", stage.nameplate(seat), h("small.facts", facts(seat).filter(Boolean).join(" · "))),
      stage.entering(h("b.score", score), `score ${seat} ${score}`),
    );
  };
  return h(
    ".scoreboard",
    { role: "group", "aria-label": "Scoreboard" },
    corner(0),
    h(".clock", middle),
    corner(1),
  );
}

/** Notes on what abilities have left hanging over a seat. A view has only the keys that its deck needs. */
export function pending(stage, seat) {
  const { to_discard, to_draw, bonus, scoring_bonus, loses_turn, takes_turn, limits, result } = stage.view;
  if (result) return [];
  const title = (name) =>
    [...stage.cards.values()].find((card) => (card.name ?? card.key) === name)?.title ?? name;
  const spent = new Set((limits ?? []).filter(({ left }) => left[seat] === 0).map(({ card }) => title(card)));
  return [
    to_discard?.[seat] > 0 && `must discard ${to_discard[seat]}`,
    to_draw?.[seat] > 0 && `then draws ${to_draw[seat]}`,
    bonus?.[seat] > 0 && `next card +${bonus[seat]}`,
    scoring_bonus?.[seat] > 0 && `next scoring card +${scoring_bonus[seat]}`,
    loses_turn?.[seat] && "loses a turn",
    takes_turn?.[seat] && "has the next turn",
    spent.size > 0 && `used up: ${[...spent].join(", ")}`,
  ];
}

/** The wrestlers in the view's position. `pinning` is a seat that threatens a fall, or null. */
export function mat(stage, pinning) {
  const { top, result } = stage.view;
  let [scene, seat, words] = ["neutral", 0, "Neutral"];
  if (result && result.winner !== null)
    [scene, seat, words] = [result.how === "fall" ? "pin" : "victory", result.winner, ""];
  else if (pinning !== null) [scene, seat, words] = ["pin", pinning, "Going for the fall!"];
  else if (top !== null) [scene, seat, words] = ["top", top, `${stage.subject(top, "are", "is")} on top`];
  return h(
    ".mat",
    stage.entering(wrestlers(scene, seat), `mat ${scene} ${seat}`),
    words && h("span.position", words),
  );
}
