# The defender answers first, and then the attacker has the turn.
game: scuffle
config:
  cards:
    takedown: {ability: "on play: play again"}
setup:
  dealer: 0
  position: neutral
  hands: [[takedown_blue_yellow], [green]]
  rows: [[blue], []]
moves: [takedown_blue_yellow, let_score]
expect:
  score: [2, 0]
  to_move: 0
