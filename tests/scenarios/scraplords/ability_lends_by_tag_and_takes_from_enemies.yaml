# The king helps only the pack. The anvil, beside a friend, takes 1 attack from an enemy next to it.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d3: rat_king, c3: rivet_rat, d2: axle_runner}, {d4: anvil, e4: boiler_hulk}]
  hands: [[], []]
  decks: [[], []]
moves: []
expect:
  board: {c3: {attack: 2}, d2: {attack: 1}, d3: {attack: 1}}
