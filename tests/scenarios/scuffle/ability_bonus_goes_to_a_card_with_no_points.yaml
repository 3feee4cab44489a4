# A discard is not played, and a card that is laid is.
game: scuffle
config:
  cards:
    conduct: {ability: "on play: your next card scores +2"}
setup:
  dealer: 0
  phase: turn
  hands: [[conduct, fall, green], [green]]
  rows: [[blue], []]
moves: [conduct, discard_fall, discard_green, green]
expect:
  score: [2, 0]
  bonus: [0, 0]
