format: 1
title: Go for the pin
idea: A Wild stands for another card, and nothing else stops the Mat Beast. A draw costs no turn. You get one here, and two in a full bout.
moral: Use your draws, keep a Wild for the Mat Beast, and pin them when they seem to have no Defense.
game: folkstyle
config: {rules: {draws: 1}}
setup: {first: 1, hands: [[escape, wild], [takedown, mat_beast]], shown: [[], [mat_beast]], draws: [pin]}
moves:
  - takedown
  - end_turn
  - play: draw
    say: A draw does not use up your turn, so take yours before you decide. Press Draw.
    instead:
      escape: A good card, and you can still play it afterwards. Draw first, to see all your choices.
      wild_as_*: They hold the Mat Beast, and only a Wild stops it. Keep yours, and draw.
      pass: There is no need to give up the turn. Drawing is free.
  - play: escape
    say: A Pin! It must wait for one transition, which is a card and the turn after it. Escape for now, and keep your Wild.
    instead:
      wild_as_*: Without the Wild, their Mat Beast would win at once. Play the Escape.
      pass: You would stay on the bottom. The Escape gets you up, and scores 1.
  - play: end_turn
    say: Your Wild could follow up as Momentum, but you need it for the Mat Beast. End your turn.
    instead:
      wild_as_*: One more turn is not worth your only answer to the Mat Beast. Press End turn.
  - mat_beast
  - play: wild_as_defense
    say: The Mat Beast! Play your Wild as a Defense.
    instead:
      pass: That would lose the bout on the spot. Your Wild stops it.
  - end_turn
  - pass
  - play: pin
    say: Their hand is empty, so they hold no Defense. You trail, but a fall wins anyway. Pin them!
    instead:
      pass: That would end the bout while you trail. The Pin works from any position.
  - pass
expect: {result: {winner: 0, how: fall}}
