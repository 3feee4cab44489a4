format: 1
title: Lay a row, then attack
idea: Plain colour cards go into your row. A scoring card attacks from a row card of its sword's colour, and uses it up.
moral: To attack you need the right position, and the sword's colour in your row.
game: scuffle
setup:
  dealer: 0
  hands:
    - [blue, blue, takedown_blue_yellow, near_fall_2_blue_green]
    - [blue, blue, blue, near_fall_2_yellow_green, near_fall_2_yellow_green, near_fall_2_yellow_blue, near_fall_2_yellow_blue]
  draws: [blue, yellow, yellow, yellow, green, green, green, blue, yellow]
moves:
  - blue
  - ready
  - play: blue
    say: You are the Challenger, and start by laying a row. Your Takedown has a blue sword, so lay a Blue card.
    instead:
      ready: With an empty row you could not attack. Lay a Blue first.
  - play: blue
    say: Each attack uses up a row card, and your Near Fall has a blue sword too. Lay the other Blue.
    instead:
      ready: You could lay it later, but that would cost a turn. Now it is free.
  - play: ready
    say: Press Ready. Your hand then refills to seven, as it does after every turn.
  - play: takedown_blue_yellow
    say: You are both on your feet, in neutral, and your row has blue. Attack with the Takedown.
    instead:
      discard_*: A discard spends your turn for nothing. Your Takedown is ready to play.
      "*": That would add to your row, but it takes your turn. You already have what the Takedown needs.
  - let_score
  - blue
  - play: near_fall_2_blue_green
    say: That scored 2, and put you on top. Now your Near Fall fits. Attack with it.
    instead:
      discard_*: A discard spends your turn for nothing. Your Near Fall is ready to play.
      "*": Your row still has a Blue, so there is no need to lay more. Score while you are on top.
  - let_score
expect: {score: [4, 0], position: top}
