# Hands are dealt and refilled to the option.
game: scuffle
config: {rules: {hand_size: 4}}
setup:
  dealer: 0
  hands: [null, [blue, green]]
moves: [blue, ready]
expect:
  hand_sizes: [4, 4]
  pile_size: 92
