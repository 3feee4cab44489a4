# The refill comes before the discard, and the ability's draw after it.
game: scuffle
config:
  cards:
    conduct: {ability: "on play, discard 1: draw 2"}
setup:
  dealer: 0
  phase: turn
  hands: [[conduct, fall], []]
  rows: [[blue], []]
  draws: [blue, green, yellow]
moves: [conduct, discard_fall]
expect:
  hand: [blue, green, yellow]
  phase: turn
