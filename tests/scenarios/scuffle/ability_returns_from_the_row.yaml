# The card that was just laid, and before the refill.
game: scuffle
config:
  cards:
    green: {ability: "on play: return to hand"}
setup:
  dealer: 0
  phase: turn
  hands: [[green], []]
  rows: [[blue], []]
moves: [green]
expect:
  rows: [[blue], []]
  known: [[green], []]
  hand_sizes: [7, 0]
