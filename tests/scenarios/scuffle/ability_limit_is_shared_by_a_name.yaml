# The other colours of the card are copies of it.
game: scuffle
config:
  cards:
    takedown: {ability: "on being stopped, once a bout: return to hand"}
setup:
  dealer: 0
  phase: turn
  hands: [[takedown_blue_yellow, takedown_green_yellow], [yellow, yellow]]
  rows: [[blue, green], []]
moves: [takedown_blue_yellow, defend_yellow, takedown_green_yellow, defend_yellow]
expect:
  discards: [blue, green, takedown_green_yellow, yellow, yellow]
