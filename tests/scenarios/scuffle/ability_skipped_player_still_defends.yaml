# A defence is no turn of one's own, so the skip waits.
game: scuffle
config:
  cards:
    conduct: {ability: "on play: skip the opponent's turn"}
setup:
  dealer: 0
  position: neutral
  hands: [[conduct, takedown_blue_yellow], [yellow]]
  rows: [[blue], []]
moves: [conduct, takedown_blue_yellow, defend_yellow]
expect:
  to_move: 0
  loses_turn: [false, true]
