# It comes back face up, on top of the refill.
game: scuffle
config:
  cards:
    takedown: {ability: "on being stopped, once a bout: return to hand"}
setup:
  dealer: 0
  phase: turn
  hands: [[takedown_blue_yellow], [yellow]]
  rows: [[blue], []]
moves: [takedown_blue_yellow, defend_yellow]
expect:
  known: [[takedown_blue_yellow], []]
  hand_sizes: [8, 7]
  discards: [blue, yellow]
