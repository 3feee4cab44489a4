# A call that earns points counts as scoring.
game: scuffle
config:
  cards:
    penalty: {ability: "on scoring: score 4"}
setup:
  dealer: 0
  position: neutral
  hands: [[penalty], [green]]
  rows: [[blue], []]
moves: [penalty_on_blue]
expect:
  score: [5, 0]
