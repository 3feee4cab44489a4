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
