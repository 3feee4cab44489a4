format: 1
title: Keep the momentum
idea: After a card of yours, Momentum skips their turn. They get no chance to defend, and you play again.
moral: Momentum makes a Takedown safe, and gives you the first move on top.
game: freestyle
config: {rules: {draws: 0}}
setup: {first: 0, hands: [[takedown, momentum, leg_lace], [defense, reversal]], shown: [[], [defense]]}
moves:
  - play: takedown
    say: You can see a Defense in their hand. Play your Takedown anyway, because you have a way round it.
    instead:
      pass: Nothing scores that way. Play the Takedown, and Momentum will protect it.
  - play: momentum
    say: Before your turn ends, add Momentum. It skips the only turn on which they could defend.
    instead:
      end_turn: Then their Defense would undo your 2 points. Momentum takes that turn away.
  - play: leg_lace
    say: Your 2 points are safe, and it is your turn again. Score from the top.
    instead:
      pass: That would let them up for nothing. Play the Leg Lace while you are on top.
  - end_turn
  - pass
  - pass
expect: {score: [4, 0], result: {winner: 0, how: decision}}
