format: 1
title: Scramble and Clone
idea: Two specialty cards stop an attack as a Defense does, and score for you too. Nothing can undo them.
moral: Scramble turns a Takedown into 5 points for you. Clone steals a Takedown, or better, a Feet to Back.
game: folkstyle
config: {rules: {draws: 0}}
setup: {first: 1, hands: [[scramble, clone], [takedown, escape, feet_to_back]], shown: [[], [feet_to_back]]}
moves:
  - takedown
  - end_turn
  - play: scramble
    say: Their Takedown is still open. Play Scramble to undo it, score 5 and take top.
    instead:
      clone: Clone would steal 3. They hold a Feet to Back, which is worth 7 and which Scramble cannot stop.
      pass: Their 3 points would stand. Scramble undoes them.
  - end_turn
  - escape
  - end_turn
  - pass
  - feet_to_back
  - play: clone
    say: Feet to Back threatens a fall. Clone stops it, and its 7 points become yours.
    instead:
      pass: That would lose the bout on the spot. Play the Clone.
  - end_turn
  - pass
  - pass
expect: {score: [12, 1], result: {winner: 0, how: major_decision}}
