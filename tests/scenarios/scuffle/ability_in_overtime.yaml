# Overtime is not period 3.
game: scuffle
config:
  cards:
    conduct: {ability: "on play, if in period 3: opponent scores 1; on play, if in overtime: score 1"}
setup:
  dealer: 0
  phase: turn
  hands: [[conduct], []]
  rows: [[blue], []]
  period: overtime
moves: [conduct]
expect:
  result: {winner: 0, how: decision}
