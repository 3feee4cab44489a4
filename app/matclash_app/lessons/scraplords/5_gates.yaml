format: 1
title: Run for the gate
idea: A character that enters a far gate steals a bounty from their Back-Lot, and becomes a bounty of yours too.
moral: A gate can be worth two bounties, so guard your own. The Rules also tell of ranged attacks and team attacks.
game: scraplords
setup:
  first: 0
  turn: 21
  actions_left: 2
  hands: [[], [patch, car_door]]
  board: [{d4: rivet_rat}, {e4: boiler_hulk, c2: axle_runner}]
  back_lots:
    - [tin_scout, tin_scout, tin_scout, nail_gunner, nail_gunner, copper_coil]
    - [crane_queen, crane_queen, pipe_bruiser, pipe_bruiser, pipe_bruiser, spring_jack]
moves:
  - play: d4
    say: It is six bounties each, and they are one step from your gate. You have two actions. Choose your Rat.
    instead:
      "*": They would score next turn, and win. You need both actions for your Rat.
  - play: forward
    say: Their gates are the top row. Run for it!
    instead:
      "*_right": The Rat is far too weak for the Hulk. Run to d5.
      "*": That way you could not reach a gate this turn. Run to d5.
  - play: d5
    say: One more action. Choose the Rat again.
    instead:
      "*": You are one step from winning. Choose the Rat on d5.
  - play: forward
    say: Enter the gate, for bounties seven and eight.
    instead:
      "*": The gate is straight ahead, on d6.
expect: {bounties: [8, 5], result: {winner: 0, how: bounties}}
