# Two of the pack make it 1 x (1 + 2), and the other copy takes the target away.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d3: rivet_rat, f1: rivet_rat}, {d4: nail_gunner}]
  hands: [[swarm_call], [swarm_call]]
  decks: [[], []]
moves: [d3, attack_forward, spend_1, swarm_call, strike, swarm_call_second_use]
expect:
  board: {d4: null}
  shown: [[], [nail_gunner]]
