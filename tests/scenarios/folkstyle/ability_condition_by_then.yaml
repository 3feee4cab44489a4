# The second ability sees the points of the card and of the first.
game: folkstyle
config:
  cards:
    trick: {like: takedown, count: 2, ability: "on play: score 5; on play, if then ahead: score 1"}
setup:
  first: 0
  hands: [[trick], []]
moves: [trick]
expect:
  score: [9, 0]
