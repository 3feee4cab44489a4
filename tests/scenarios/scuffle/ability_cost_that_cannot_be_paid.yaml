# There is no card to discard, and no point to lose.
game: scuffle
config:
  cards:
    conduct: {ability: "on play, discard 1: score 1; on play, lose 1: score 2"}
setup:
  dealer: 0
  phase: turn
  hands: [[conduct], []]
  rows: [[blue], []]
moves: [conduct]
expect:
  score: [0, 0]
  phase: turn
