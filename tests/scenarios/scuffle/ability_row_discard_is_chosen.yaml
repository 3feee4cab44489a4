# The card's player picks among the colours of the other row.
game: scuffle
config:
  cards:
    conduct: {ability: "on play: discard 1 from opponent's row"}
setup:
  dealer: 0
  phase: turn
  hands: [[conduct], []]
  rows: [[blue], [green, yellow, green]]
moves: [conduct]
expect:
  phase: row_discard
  legal: [discard_row_yellow, discard_row_green]
