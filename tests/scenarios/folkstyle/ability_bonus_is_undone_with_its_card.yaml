# The Defense takes back the takedown's 3 and its 2.
game: folkstyle
config:
  cards:
    trick: {like: takedown, count: 2, ability: "on being stopped: your next card scores +2"}
setup:
  first: 0
  hands: [[trick, takedown], [defense, defense]]
moves: [trick, end_turn, defense, end_turn, takedown, end_turn, defense]
expect:
  score: [0, 0]
  bonus: [0, 0]
