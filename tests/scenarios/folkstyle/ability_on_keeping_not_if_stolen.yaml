# Clone has the points.
game: folkstyle
config:
  cards:
    trick: {like: feet_to_back, count: 2, ability: "on keeping its points: score 1"}
setup:
  first: 0
  hands: [[trick], [clone]]
moves: [trick, clone]
expect:
  score: [0, 7]
