# After the discard the defence goes on, with the hand one short.
game: scuffle
config: gambits
setup:
  dealer: 0
  position: top
  hands: [[tight_tilt_blue_yellow], [yellow, green]]
  rows: [[blue], []]
moves: [tight_tilt_blue_yellow, discard_green]
expect:
  phase: defence
  to_move: 1
  hand_sizes: [7, 1]
  discards: [green]
