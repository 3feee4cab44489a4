format: 1
title: Keep the momentum
idea: After a card of yours, Momentum skips their turn. They get no chance to defend, and you play again.
moral: Momentum makes a Takedown safe, and gives you the first move on top.
game: folkstyle
config: {rules: {draws: 0}}
setup: {first: 0, hands: [[takedown, momentum, near_fall_4], [defense, escape]], shown: [[], [defense]]}
moves:
  - play: takedown
    say: You can see a Defense in their hand. Play your Takedown anyway, because you have a way round it.
    instead:
      pass: Nothing scores that way. Play the Takedown, and Momentum will protect it.
  - play: momentum
    say: Before your turn ends, add Momentum. It skips the only turn on which they could defend.
    instead:
      end_turn: Then their Defense would undo your 3 points. Momentum takes that turn away.
  - play: near_fall_4
    say: Your 3 points are safe, and it is your turn again. Score from the top.
    instead:
      pass: They might get away before your next turn. Play the Near Fall while you are on top.
  - end_turn
  - escape
  - end_turn
  - pass
  - pass
expect: {score: [7, 1], result: {winner: 0, how: decision}}
