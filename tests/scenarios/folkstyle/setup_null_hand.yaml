# An unknown hand is dealt: nine cards, and one for the start draw.
game: folkstyle
setup:
  first: 0
  hands: [[takedown, pin], null]
moves: []
expect:
  hand_sizes: [2, 10]
  pile_size: 43
