# The next card is the next card.
game: folkstyle
config:
  cards:
    trick: {like: takedown, count: 2, ability: "on play: your next card scores +2"}
setup:
  first: 0
  hands: [[trick, momentum], []]
moves: [trick, momentum]
expect:
  score: [5, 0]
  bonus: [0, 0]
