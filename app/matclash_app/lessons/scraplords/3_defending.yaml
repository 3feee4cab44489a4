format: 1
title: Hold your ground
idea: When you are attacked, you see the total first, and may then add cards to your defense. A tie goes to the attacker.
moral: Defend with just enough to beat their total. If you cannot beat it, save your cards.
game: scraplords
setup:
  first: 1
  hands: [[patch, car_door], [patch]]
  board: [{d3: boiler_hulk}, {d4: pipe_bruiser}]
  draws: [[bolts], []]
moves:
  - e3
  - duel_forward
  - spend_3
  - strike
  - play: car_door
    say: They duel your Boiler Hulk, with 7 against its 6. Play the one card that saves it.
    instead:
      patch: That makes 7 against 7, and a tie goes to the attacker. The Car Door makes 8 by itself.
      stand: They would claim your Hulk as a bounty. The Car Door saves it.
  - play: stand
    say: Your 8 beats their 7. Stand, and let them waste their whole turn.
    instead:
      patch: You are safe already, and the Patch would be spent. Keep it, and stand.
expect: {back_lots: [[], []], board: {d3: {card: boiler_hulk}}, hand: [patch, bolts]}
