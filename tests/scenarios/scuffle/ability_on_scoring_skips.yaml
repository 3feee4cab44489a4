# The takedown lands, and the defender loses the turn that would have followed.
game: scuffle
config: gambits
setup:
  dealer: 0
  position: neutral
  hands: [[blast_double_blue_yellow], [green]]
  rows: [[blue], []]
moves: [blast_double_blue_yellow, let_score]
expect:
  score: [2, 0]
  position: top
  phase: turn
  to_move: 0
  loses_turn: [false, false]
