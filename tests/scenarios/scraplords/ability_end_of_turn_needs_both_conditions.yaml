# Ahead and beside an enemy, the kite goes back to the hand.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d3: kite}, {d4: axle_runner}]
  hands: [[], []]
  decks: [[], []]
  back_lots: [[copper_coil], []]
moves: [end_turn]
expect:
  board: {d3: null}
  shown: [[kite], []]
