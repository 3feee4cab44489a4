# Under this option both have the points.
game: folkstyle
config:
  cards:
    trick: {like: takedown, count: 2, ability: "on keeping its points: score 1"}
  rules: {clone_negates: false}
setup:
  first: 0
  hands: [[trick], [clone]]
moves: [trick, end_turn, clone]
expect:
  score: [4, 3]
