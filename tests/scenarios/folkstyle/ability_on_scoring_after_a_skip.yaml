# A skip lets the card stand.
game: folkstyle
config:
  cards:
    trick: {like: takedown, ability: "on scoring: score 2"}
setup:
  first: 0
  hands: [[trick, momentum], []]
moves: [trick, momentum]
expect:
  score: [5, 0]
