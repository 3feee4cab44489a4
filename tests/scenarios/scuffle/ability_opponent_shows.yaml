# Two cards are shown, and stay known.
game: scuffle
config: gambits
setup:
  dealer: 0
  position: neutral
  hands: [[blue_feint], [yellow, yellow, yellow, yellow, yellow]]
moves: [blue_feint]
expect:
  known: [[], [yellow, yellow]]
  rows: [[blue_feint], []]
  to_move: 1
