# An attack is answered before it comes back, and it comes back once.
game: scuffle
config:
  cards:
    takedown: {ability: "on play: return to hand; on scoring: return to hand"}
setup:
  dealer: 0
  phase: turn
  hands: [[takedown_blue_yellow], []]
  rows: [[blue], []]
moves: [takedown_blue_yellow, let_score]
expect:
  score: [2, 0]
  hand_sizes: [8, 0]
  known: [[takedown_blue_yellow], []]
