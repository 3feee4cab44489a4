format: 1
title: Take them down
idea: You take turns to play one card. Your position says which cards fit, and more points win the bout.
moral: Cards score, position decides which fit, and two passes in a row end the bout.
game: folkstyle
config: {rules: {draws: 0}}
setup: {first: 0, hands: [[takedown, near_fall_3], [takedown, near_fall_2]]}
moves:
  - play: takedown
    say: You are the Challenger. You both start on your feet, in neutral. Play your Takedown, the lit card, for 3 points.
    instead:
      pass: A pass scores nothing, and they could take you down first. Play the Takedown.
  - end_turn
  - pass
  - play: near_fall_3
    say: You are on top, and they had no card for the bottom. Now your Near Fall fits, so play it.
    instead:
      pass: That would win 3–0, but most bouts are closer. Take the Near Fall's points while you are on top.
  - end_turn
  - pass
  - play: pass
    say: They passed, and you lead. Pass too, and the bout is over.
expect: {score: [6, 0], result: {winner: 0, how: decision}}
