format: 1
title: Wilds and draws
idea: A Wild stands for another card, and nothing else stops the Mat Beast. A draw costs no turn. You get one here, and two in a full bout.
moral: Use your draws, and keep a Wild for the Mat Beast. On a level score, the biggest single move wins.
game: freestyle
config: {rules: {draws: 1}}
setup:
  first: 1
  hands: [[wild], [push_out, mat_beast, push_out]]
  shown: [[], [mat_beast]]
  draws: [takedown]
moves:
  - push_out
  - end_turn
  - play: draw
    say: They hold the Mat Beast, so your Wild has to wait for it. Press Draw, which does not use up your turn.
    instead:
      wild_as_*: Only a Wild stops the Mat Beast, so you would lose at once. Keep yours, and draw.
      pass: There is no need to give up the turn. Drawing is free.
  - play: takedown
    say: A real Takedown. Play that one, and keep your Wild.
    instead:
      wild_as_*: Without the Wild, their Mat Beast would win at once. Play the real Takedown.
      pass: You trail by 1, and the Takedown scores 2. Play it.
  - play: end_turn
    say: Your Wild could follow up as Momentum, but you need it for the Mat Beast. End your turn.
    instead:
      wild_as_*: One more turn is not worth your only answer to the Mat Beast. Press End turn.
  - mat_beast
  - play: wild_as_defense
    say: The Mat Beast! Play your Wild as a Defense.
    instead:
      pass: That would lose the bout on the spot. Your Wild stops it.
  - end_turn
  - push_out
  - end_turn
  - play: pass
    say: It is 2–2, and a tie goes to the biggest single move, which is your Takedown. Pass.
  - pass
expect: {score: [2, 2], result: {winner: 0, how: decision}}
