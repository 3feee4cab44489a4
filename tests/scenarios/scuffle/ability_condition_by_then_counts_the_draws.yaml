# With the two cards that are due, the hand is over the mark.
game: scuffle
config:
  cards:
    conduct: {ability: "on play: draw 2; on play, if holding at most 1 card by then: score 1; on play, if holding at most 1 card: score 2"}
setup:
  dealer: 0
  phase: turn
  hands: [[conduct], []]
  rows: [[blue], []]
moves: [conduct]
expect:
  score: [2, 0]
