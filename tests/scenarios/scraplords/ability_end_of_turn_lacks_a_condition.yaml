# Beside an enemy but not ahead, it stays.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d3: kite}, {d4: axle_runner}]
  hands: [[], []]
  decks: [[], []]
moves: [end_turn]
expect:
  board: {d3: {card: kite}}
