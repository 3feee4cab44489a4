# The first effect makes a lead of 15, so the second never comes.
game: scuffle
config:
  cards:
    blue: {ability: "on play: score 1, lose 5"}
setup:
  dealer: 0
  position: neutral
  score: [14, 0]
  hands: [[blue], [green]]
moves: [blue]
expect:
  score: [15, 0]
  result: {winner: 0, how: tech_fall}
