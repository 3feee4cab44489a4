# Two skips cost one turn.
game: scuffle
config:
  cards:
    conduct: {ability: "on play: skip the opponent's turn"}
setup:
  dealer: 0
  position: neutral
  hands: [[conduct, conduct, blue, blue], [yellow]]
moves: [conduct, conduct, blue, blue]
expect:
  to_move: 1
