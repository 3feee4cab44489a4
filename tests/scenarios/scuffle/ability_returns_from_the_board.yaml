# The points stay, and so does the card beneath it.
game: scuffle
config:
  cards:
    takedown: {ability: "on scoring: return to hand"}
setup:
  dealer: 0
  phase: turn
  hands: [[takedown_blue_yellow], []]
  rows: [[blue], []]
moves: [takedown_blue_yellow, let_score]
expect:
  score: [2, 0]
  boards: [[blue], []]
  known: [[takedown_blue_yellow], []]
