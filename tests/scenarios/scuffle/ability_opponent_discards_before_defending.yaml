# The attacker refills, and then the defender must choose a discard.
game: scuffle
config: gambits
setup:
  dealer: 0
  position: top
  hands: [[tight_tilt_blue_yellow], [yellow, green]]
  rows: [[blue], []]
moves: [tight_tilt_blue_yellow]
expect:
  phase: discard
  to_move: 1
  to_discard: [0, 1]
  hand_sizes: [7, 2]
  attack: {by: 0}
