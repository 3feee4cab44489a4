format: 1
title: Draw under a threat
idea: A threat must be stopped at once, but you may draw before you answer. You have two draws in a bout.
moral: Never give up a fall while you have a draw left. The card that saves you may be on top of the pile.
game: folkstyle
setup: {first: 1, hands: [[near_fall_2], [feet_to_back]], draws: [cut_em, defense]}
moves:
  - feet_to_back
  - play: draw
    say: Feet to Back threatens a fall, and you hold no Defense. Press Draw.
    instead:
      pass: That would lose the bout on the spot. A draw may still find a Defense.
  - play: draw
    say: That card is no help. You have one more draw, so take it.
    instead:
      pass: You have nothing to lose by drawing again.
  - play: defense
    say: A Defense! Fight off the fall. They keep their 7 points, but the bout goes on.
    instead:
      pass: That would lose the bout, with the answer in your hand.
expect: {score: [0, 7], attack: null, result: null}
