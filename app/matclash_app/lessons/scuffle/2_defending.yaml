format: 1
title: Match the shield
idea: To stop an attack, play a card of its shield's colour from your hand. Cards in your row cannot defend.
moral: Colours in your row attack, and colours in your hand defend. Keep some of each.
game: scuffle
setup:
  dealer: 1
  position: neutral
  rows: [[yellow, green], [green, blue]]
  hands:
    - [blue, yellow, yellow, yellow, yellow, escape_yellow_green, reversal_yellow_blue]
    - [takedown_green_blue, takedown_blue_green, yellow, yellow, yellow, green, green]
  draws: [green, yellow, green, yellow]
moves:
  - takedown_green_blue
  - play: defend_blue
    say: They attack, and their Takedown has a blue shield. Stop it with the Blue from your hand.
    instead:
      let_score: They would score 2 and take top. Your Blue stops all that.
  - takedown_blue_green
  - play: let_score
    say: Defending took your turn, and here they come again. You hold no green, and your row cannot help. Let it score.
  - play: reversal_yellow_blue
    say: You are on the bottom, 0–2. Two of your cards attack from there. Pick the one that takes top.
    instead:
      escape_*: The Escape gets you up for 1. The Reversal scores 2, and puts you on top.
      discard_*: They would be free to score from the top. Attack with the Reversal.
      yellow: Your row has yellow already, so you can attack right now. Play the Reversal.
  - let_score
expect: {score: [2, 2], position: top}
