# They choose, and the turn then goes on.
game: scuffle
config:
  cards:
    conduct: {ability: "on play: opponent discards 2 from their row, discard 2 from your row"}
setup:
  dealer: 0
  phase: turn
  hands: [[conduct], []]
  rows: [[blue], [green, yellow, green]]
moves: [conduct, discard_row_blue, discard_row_green, discard_row_green]
expect:
  rows: [[], [yellow]]
  phase: turn
  to_move: 0
