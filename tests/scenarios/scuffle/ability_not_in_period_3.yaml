# The second holds.
game: scuffle
config:
  cards:
    conduct: {ability: "on play, if in period 3: score 1; on play, if not in period 3: score 4"}
setup:
  dealer: 0
  phase: turn
  hands: [[conduct], []]
  rows: [[blue], []]
  period: 2
moves: [conduct]
expect:
  score: [4, 0]
