format: 1
title: Ring the bell
idea: A match has three periods, and an End of Period card closes each. Whoever leads after the third wins.
moral: End the third period when you lead, and never when you trail. A lead of 15 wins at any time.
game: scuffle
setup:
  dealer: 0
  period: 3
  position: bottom
  score: [3, 4]
  rows: [[green], []]
  hands:
    - [end_of_period, reversal_green_yellow, escape_green_blue, blue, blue, blue, blue]
    - [green, green, green, blue, blue, escape_blue_yellow, takedown_green_blue]
  draws: [blue, green]
moves:
  - play: reversal_green_yellow
    say: It is the last period, and you trail 3–4. Find the attack that gives you the lead.
    instead:
      end_of_period: Not yet! That would end the match while you trail. Score first.
      escape_*: The Escape would only tie it at 4–4. The Reversal scores 2.
      "*": They could end the match while you trail, so score now. Play the Reversal.
  - let_score
  - blue
  - play: end_of_period
    say: You lead 5–4, and they are getting ready to attack. End the match.
    instead:
      "*": That gives them a turn to score. End of Period wins right now.
expect: {score: [5, 4], result: {winner: 0, how: decision}}
