format: 1
title: Set up the fall
idea: When your row lacks a colour, spend a turn to lay it. The deck has one Fall card, and if it lands you win at once.
moral: Look at the swords in your hand, and lay the colours that they need.
game: scuffle
setup:
  dealer: 0
  position: top
  period: 2
  score: [2, 6]
  rows: [[yellow], []]
  hands:
    - [fall, blue, yellow, yellow, green, green, green]
    - [yellow, yellow, yellow, blue, blue, takedown_green_blue, takedown_green_yellow]
  draws: [yellow, blue, green]
moves:
  - play: blue
    say: You are on top and hold the Fall, but it is locked. Lay the colour of its sword.
    instead:
      discard_fall: That is the best card in the deck! It only needs blue in your row.
      discard_*: A discard does nothing for your row. The Fall needs blue there.
      "*": Close! The Fall's sword is blue, so that is the colour to lay.
  - yellow
  - play: fall
    say: They could not get away. You trail 2–6, but a fall wins anyway. Go for it!
    instead:
      discard_*: They might escape, and the Fall works only from the top. Play it now.
      "*": Your row is ready, and they might escape if you wait. Play the Fall.
  - let_score
expect: {result: {winner: 0, how: fall}}
