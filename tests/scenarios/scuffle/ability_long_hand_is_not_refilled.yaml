# A hand of eight goes back to seven by playing, with no draw.
game: scuffle
config: gambits
setup:
  dealer: 0
  position: neutral
  hands: [[green, green, green, green, green, green, green, green], [yellow]]
moves: [green]
expect:
  hand_sizes: [7, 1]
