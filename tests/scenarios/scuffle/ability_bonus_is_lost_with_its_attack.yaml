# A stopped attack scores nothing.
game: scuffle
config:
  cards:
    conduct: {ability: "on play: your next card scores +2"}
setup:
  dealer: 0
  phase: turn
  hands: [[conduct, takedown_blue_yellow], [yellow]]
  rows: [[blue], []]
moves: [conduct, takedown_blue_yellow, defend_yellow]
expect:
  score: [0, 0]
  bonus: [0, 0]
