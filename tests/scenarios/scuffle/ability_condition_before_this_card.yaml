# The score was level when the card was chosen.
game: scuffle
config:
  cards:
    conduct: {ability: "on play: score 5; on play, if ahead before this card: score 1"}
setup:
  dealer: 0
  phase: turn
  hands: [[conduct], []]
  rows: [[blue], []]
moves: [conduct]
expect:
  score: [5, 0]
