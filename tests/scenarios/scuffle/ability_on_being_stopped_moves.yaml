# The takedown is stopped, so its player goes to the bottom, and nobody loses a turn.
game: scuffle
config: gambits
setup:
  dealer: 0
  position: neutral
  hands: [[blast_double_blue_yellow], [yellow]]
  rows: [[blue], []]
moves: [blast_double_blue_yellow, defend_yellow]
expect:
  score: [0, 0]
  position: bottom
  to_move: 0
  loses_turn: [false, false]
