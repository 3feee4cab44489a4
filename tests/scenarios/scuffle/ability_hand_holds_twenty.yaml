# Draws past the twentieth card are lost.
game: scuffle
config:
  cards:
    conduct: {ability: "on play: draw 9, draw 9"}
setup:
  dealer: 0
  position: neutral
  hands: [[conduct, green, green, green, green, green, green], [yellow]]
moves: [conduct]
expect:
  hand_sizes: [20, 1]
