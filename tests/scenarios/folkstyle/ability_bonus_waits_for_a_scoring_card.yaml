# Momentum has no points, so the near fall gets it.
game: folkstyle
config:
  cards:
    trick: {like: takedown, count: 2, ability: "on play: your next scoring card scores +2"}
setup:
  first: 0
  hands: [[trick, momentum, near_fall_2], []]
moves: [trick, momentum, near_fall_2]
expect:
  score: [7, 0]
  scoring_bonus: [0, 0]
