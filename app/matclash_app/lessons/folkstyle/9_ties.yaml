format: 1
title: A level score
idea: If the bout ends level, each of you turns up a card from the pile, and the higher one wins.
moral: A tie is an even chance. Mat Beast ranks highest, then Pin, then the specialty cards, then the rest by their points.
game: folkstyle
config: {rules: {draws: 0}}
setup:
  first: 0
  hands: [[takedown, escape], [reversal, momentum, near_fall_2]]
  draws: [reversal, pin]
moves:
  - play: takedown
    say: Start with your Takedown.
    instead:
      pass: Nothing scores that way.
  - end_turn
  - reversal
  - momentum
  - near_fall_2
  - end_turn
  - play: escape
    say: You trail 3-4. The Escape levels the score, and an even chance is better than a loss.
    instead:
      pass: They would pass too, and win by 1. Play the Escape.
  - end_turn
  - pass
  - pass
expect: {score: [4, 4], overtime: [pin, reversal], result: {winner: 0, how: decision}}
