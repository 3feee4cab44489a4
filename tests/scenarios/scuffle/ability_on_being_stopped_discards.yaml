# The attack is stopped, so its player discards one of their seven. Then it is their turn.
game: scuffle
config: gambits
setup:
  dealer: 0
  position: top
  hands: [[tight_tilt_blue_yellow, green, green, green, green, green, green], [yellow, green]]
  rows: [[blue], []]
moves: [tight_tilt_blue_yellow, discard_green, defend_yellow, discard_green]
expect:
  phase: turn
  to_move: 0
  hand_sizes: [6, 7]
