# Back to neutral, at the cost of a point.
game: scuffle
config: gambits
setup:
  dealer: 0
  position: bottom
  score: [3, 2]
  hands: [[bail_out], [green]]
moves: [bail_out]
expect:
  position: neutral
  score: [2, 2]
  to_move: 0
