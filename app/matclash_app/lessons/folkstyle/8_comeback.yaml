format: 1
title: Comeback and Cut 'Em
idea: Comeback sets your score to theirs. Cut 'Em follows your Takedown, lets them up for 1 point, and skips their turn.
moral: Save Comeback until you are far behind. Cut 'Em pays when you hold another Takedown.
game: folkstyle
config: {rules: {draws: 0}}
setup:
  first: 1
  hands: [[comeback, takedown, takedown, cut_em], [takedown, momentum, near_fall_4, escape]]
moves:
  - takedown
  - momentum
  - near_fall_4
  - end_turn
  - play: comeback
    say: You are 7 behind. Comeback levels the score and puts you on top.
    instead:
      pass: You would stay on the bottom, and 7 behind. Play the Comeback.
  - end_turn
  - escape
  - end_turn
  - play: takedown
    say: Their Escape puts them 1 ahead, in neutral. Take them down.
    instead:
      pass: Nothing scores that way, and you trail by 1.
  - play: cut_em
    say: You hold nothing that scores on top. Cut 'Em gives them 1 point, and gives you another turn in neutral.
    instead:
      end_turn: Your second Takedown needs neutral. Cut them loose.
  - play: takedown
    say: Take them down again, for 3 against the 1 that you gave.
    instead:
      pass: Then you gave that point for nothing. Play the Takedown.
  - end_turn
  - pass
  - pass
expect: {score: [13, 9], result: {winner: 0, how: decision}}
