# Its one friend of the pack is held by a trap.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{c1: rat_king, e3: rivet_rat}, {}]
  hands: [[], []]
  decks: [[], []]
  traps: [{}, {e4: tar_pit}]
moves: [e3, forward, c1]
expect:
  legal: [forward, right, recall]
