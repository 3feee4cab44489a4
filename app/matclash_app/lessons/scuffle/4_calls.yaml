format: 1
title: Call the referee
idea: A Conduct card is a free swap. Penalty and Stalling cannot be defended, and cost any one card of your row.
moral: Calls climb a chart. The fourth Penalty, or the fifth Stalling, disqualifies them.
game: scuffle
setup:
  dealer: 0
  position: neutral
  rows: [[blue, green], []]
  hands:
    - [conduct, near_fall_2_blue_green, near_fall_2_blue_green, yellow, yellow, yellow, yellow]
    - [blue, blue, blue, green, green, green, near_fall_2_yellow_blue]
  draws: [penalty, takedown_blue_yellow, green, yellow]
moves:
  - play: conduct
    say: None of your attacks fits neutral. Play Conduct, which draws a new card and keeps your turn.
    instead:
      discard_conduct: A discard ends your turn. Play the card instead, and you draw and go again.
      "*": That would end your turn. Conduct is free, so play it first.
  - play: penalty_on_green
    say: A Penalty! Call it, and pay with the row card that your attacks do not need.
    instead:
      penalty_on_blue: That scores too, but your Near Falls have blue swords. Keep the Blue, and pay with the Green.
      "*": The Penalty is a sure point, since nothing defends it. Play it on your Green.
  - green
  - play: takedown_blue_yellow
    say: You drew a Takedown, and the Blue that you kept is just what it needs. Attack.
    instead:
      "*": Your row already has blue, so you can score now. Play the Takedown.
  - let_score
expect: {score: [3, 0], position: top}
