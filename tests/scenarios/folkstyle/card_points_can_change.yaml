# A card scores the points in its row.
game: folkstyle
config:
  cards:
    takedown: {points: 2}
setup:
  first: 0
  hands: [[takedown], []]
moves: [takedown]
expect:
  score: [2, 0]
