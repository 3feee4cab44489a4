format: 1
title: Fight back
idea: A Defense undoes a Takedown or a Reversal, but only on the very next turn. From the bottom, you can escape or reverse.
moral: Defend at once or not at all. If you do land on the bottom, a Reversal opens up your cards for the top.
game: folkstyle
config: {rules: {draws: 0}}
setup: {first: 1, hands: [[defense, escape, reversal, near_fall_2], [takedown, takedown, near_fall_3]]}
moves:
  - takedown
  - end_turn
  - play: defense
    say: They took you down for 3. Play your Defense now, and those points come off the board.
    instead:
      escape: An Escape scores 1, but leaves them their 3. A Defense takes all 3 away.
      reversal: A Reversal scores 2, but leaves them their 3. Save it, and play the Defense.
      pass: After this turn their 3 points are safe for good. This is the moment for your Defense.
  - end_turn
  - takedown
  - end_turn
  - play: reversal
    say: Down again, and no Defense left. Two cards fit the bottom. Pick the one that puts you on top.
    instead:
      escape: An Escape gets you up for 1, but you have no card for neutral. The Reversal scores 2 and takes top.
      pass: They would stay on top and score more. Play the Reversal.
  - end_turn
  - pass
  - play: near_fall_2
    say: You trail 2–3 and they have passed, so a pass would end the bout. Score first.
    instead:
      pass: Careful! That would end the bout while you trail. The Near Fall puts you ahead.
  - end_turn
  - pass
  - play: pass
    say: Now you lead. Pass, and win.
expect: {score: [4, 3], result: {winner: 0, how: decision}}
