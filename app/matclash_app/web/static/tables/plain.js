// The table for a game with none of its own: its picture for the terminal, its hand, and buttons.

import { icon } from "../art.js";
import { cardFace } from "../cards.js";
import { h } from "../dom.js";

export const face = (card) =>
  cardFace({ title: card.title ?? card.label, art: icon("star"), text: card.text, ability: card.ability });

export function arena(stage) {
  const seats = [0, 1].map((seat) => h("span", `Player ${seat}: `, stage.nameplate(seat)));
  return [
    h(".plain-seats", seats),
    stage.rival && stage.rivalHand(stage.rival.hand.length, []),
    h("pre.picture", stage.scene.picture.join("\n")),
  ];
}
