# Nobody is asked.
game: scuffle
config:
  cards:
    conduct: {ability: "on play: discard 1 from opponent's row"}
setup:
  dealer: 0
  phase: turn
  hands: [[conduct], []]
  rows: [[blue], []]
moves: [conduct]
expect:
  phase: turn
  row_discards: [[0, 0], [0, 0]]
