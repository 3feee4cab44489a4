# For an open card it is the same as on scoring.
game: folkstyle
config:
  cards:
    trick: {like: takedown, count: 2, ability: "on keeping its points: score 1"}
setup:
  first: 0
  hands: [[trick], []]
moves: [trick, end_turn, pass]
expect:
  score: [4, 0]
