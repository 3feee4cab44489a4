# A threat scores at once, so Clone takes its 7 and leaves the ability's 1.
game: folkstyle
config:
  cards:
    trick: {like: feet_to_back, count: 2, ability: "on scoring: score 1"}
setup:
  first: 0
  hands: [[trick], [clone]]
moves: [trick, clone]
expect:
  score: [1, 7]
