# A new period starts afresh.
game: scuffle
config:
  cards:
    conduct: {ability: "on play: skip the opponent's turn"}
setup:
  dealer: 0
  position: neutral
  hands: [[conduct, end_of_period], [yellow]]
moves: [conduct, end_of_period]
expect:
  period: 2
  loses_turn: [false, false]
