format: 1
title: Win a duel
idea: Each action that you spend deals your attack (the sword) plus upgrades, and a duel adds 1. Reach their defense (the shield) to win.
moral: Upgrades count once for every action. Damage does not carry over, so attack only when you can win.
game: scraplords
setup:
  first: 0
  hands: [[bolts], [patch]]
  board: [{d3: tin_scout}, {d4: pipe_bruiser}]
  draws: [[], [bolts]]
moves:
  - play: d3
    say: Their Pipe Bruiser is next to your Tin Scout. Choose your Scout, on d3.
    instead:
      draw: You will need all three actions for this fight. Choose your Scout.
      end_turn: Then the Bruiser would attack first. Choose your Scout.
  - play: duel_forward
    say: Choose the Bruiser on d4, and then Duel.
    instead:
      attack_forward: A plain attack only knocks it face down, for anybody to claim. A duel adds 1, and claims it at once.
      "*": No need to run, because you can win this. Choose d4, and then Duel.
  - play: spend_3
    say: Its defense is 5, and they may hold a card that adds to it. Spend all 3 actions.
    instead:
      spend_1: Even with your Bolts, that makes only 3 against 5. Spend 3.
      spend_2: With your Bolts that makes exactly 5, so one Patch would stop it. Spend 3.
  - play: bolts
    say: That is 3 × 1 + 1 = 4, which is not enough. Add your Bolts, for 1 more with each action.
    instead:
      strike: 4 falls short of 5, and all three actions would be wasted. Add the Bolts first.
  - play: strike
    say: Now it is 3 × 2 + 1 = 7. Strike!
  - patch
  - stand
expect: {back_lots: [[pipe_bruiser], []], board: {d4: {card: tin_scout}}}
