# The queen is needed only at the activation.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{c2: crane_queen}, {}]
  hands: [[wrecking_ball], []]
  decks: [[], []]
moves: [wrecking_ball, d1, stop, c2, recall]
expect:
  board: {d1: {card: wrecking_ball}}
