# So the hand is left short.
game: scuffle
config:
  cards:
    blue: {ability: "on play: discard 2 at random"}
setup:
  dealer: 0
  phase: turn
  hands: [[blue], []]
  rows: [[blue], []]
moves: [blue]
expect:
  hand_sizes: [5, 0]
  to_move: 1
