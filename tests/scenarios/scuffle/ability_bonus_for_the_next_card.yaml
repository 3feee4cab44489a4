# The attack lands for 2 + 2.
game: scuffle
config:
  cards:
    conduct: {ability: "on play: your next card scores +2"}
setup:
  dealer: 0
  phase: turn
  hands: [[conduct, takedown_blue_yellow], []]
  rows: [[blue], []]
moves: [conduct, takedown_blue_yellow, let_score]
expect:
  score: [4, 0]
  bonus: [0, 0]
