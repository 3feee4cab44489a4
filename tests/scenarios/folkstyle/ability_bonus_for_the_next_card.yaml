# 3 for the card itself, 2 + 2 for the next, and 3 for the one after.
game: folkstyle
config:
  cards:
    trick: {like: takedown, count: 2, ability: "on play: your next card scores +2"}
setup:
  first: 0
  hands: [[trick, near_fall_2, near_fall_3], []]
moves: [trick, end_turn, pass, near_fall_2, end_turn, pass, near_fall_3]
expect:
  score: [10, 0]
  bonus: [0, 0]
