format: 1
title: Take them down
idea: You take turns to play one card. Your position says which cards fit, and more points win the bout.
moral: Score from neutral, score again from the top, and pass in neutral when you are ahead and done.
game: freestyle
config: {rules: {draws: 0}}
setup: {first: 0, hands: [[takedown, gut_wrench], [push_out, leg_lace]]}
moves:
  - play: takedown
    say: You are the Challenger. You both start on your feet, in neutral. Play your Takedown, the lit card, for 2 points.
    instead:
      pass: A pass scores nothing, and they could score first. Play the Takedown.
  - end_turn
  - pass
  - play: gut_wrench
    say: You are on top, so your Gut Wrench fits. It scores 2, and brings you both back to your feet.
    instead:
      pass: A pass on top lets them up for nothing. Turn them with the Gut Wrench first.
  - end_turn
  - push_out
  - end_turn
  - play: pass
    say: They pushed you out for 1, but you lead. Pass. Two passes in a row, in neutral, end the bout.
  - pass
expect: {score: [4, 1], result: {winner: 0, how: decision}}
