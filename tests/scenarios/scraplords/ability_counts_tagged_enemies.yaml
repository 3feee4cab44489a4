# 1, plus 1 for each of the two enemies of the pack.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{c2: rat_catcher, f2: rivet_rat}, {d5: pack_rat, f5: rivet_rat, e6: axle_runner}]
  hands: [[], []]
  decks: [[], []]
moves: []
expect:
  board: {c2: {attack: 3, defense: 4}}
