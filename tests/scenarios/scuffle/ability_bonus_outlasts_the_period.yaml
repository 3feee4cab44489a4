# Laying before a period plays no card.
game: scuffle
config:
  cards:
    end_of_period: {ability: "on play: your next card scores +2"}
setup:
  dealer: 0
  phase: turn
  hands: [[end_of_period], []]
  rows: [[blue], []]
moves: [end_of_period, ready, ready]
expect:
  period: 2
  bonus: [2, 0]
