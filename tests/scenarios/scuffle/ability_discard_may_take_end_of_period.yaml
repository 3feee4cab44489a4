# An ability's discard takes any card, and End of Period then ends nothing.
game: scuffle
config: gambits
setup:
  dealer: 0
  position: top
  hands: [[tight_tilt_blue_yellow], [end_of_period]]
  rows: [[blue], []]
moves: [tight_tilt_blue_yellow, discard_end_of_period]
expect:
  period: 1
  phase: defence
  discards: [end_of_period]
