# With no card to discard, play goes straight on.
game: scuffle
config: gambits
setup:
  dealer: 0
  position: top
  hands: [[tight_tilt_blue_yellow], []]
  rows: [[blue], []]
moves: [tight_tilt_blue_yellow]
expect:
  phase: defence
  to_discard: [0, 0]
