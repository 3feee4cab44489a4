format: 1
title: Fight back
idea: A Defense undoes a Takedown or a Reversal, but only on the very next turn. From the bottom, a Reversal takes top.
moral: Defend at once or not at all. If you do land on the bottom, a Reversal opens up your cards for the top.
game: freestyle
config: {rules: {draws: 0}}
setup: {first: 1, hands: [[defense, reversal, leg_lace], [takedown, takedown, gut_wrench]]}
moves:
  - takedown
  - end_turn
  - play: defense
    say: They took you down for 2. Play your Defense now, and those points come off the board.
    instead:
      reversal: That would draw level, and you will want it soon. Try the Defense, which takes their 2 away.
      pass: After this turn their 2 points are safe for good. This is the moment for your Defense.
  - end_turn
  - takedown
  - end_turn
  - play: reversal
    say: Down again, and no Defense left. Play the card that fits the bottom.
    instead:
      pass: They would stay on top and turn you for more. The Reversal scores 2 and takes top.
  - end_turn
  - pass
  - play: leg_lace
    say: It is 2–2, and you are on top. Take the lead.
    instead:
      pass: A pass on top lets them up, and then your Leg Lace no longer fits. Play it now.
  - end_turn
  - pass
  - play: pass
    say: You lead, and they have passed in neutral. Pass, and win.
expect: {score: [4, 2], result: {winner: 0, how: decision}}
