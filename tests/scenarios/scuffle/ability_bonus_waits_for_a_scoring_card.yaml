# The card that is laid leaves it alone.
game: scuffle
config:
  cards:
    conduct: {ability: "on play: your next scoring card scores +2"}
setup:
  dealer: 0
  phase: turn
  hands: [[conduct, green, takedown_blue_yellow], [green]]
  rows: [[blue], []]
moves: [conduct, green, discard_green, takedown_blue_yellow, let_score]
expect:
  score: [4, 0]
  scoring_bonus: [0, 0]
