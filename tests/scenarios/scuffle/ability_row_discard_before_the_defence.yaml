# The card goes to the discards, and the attack goes on.
game: scuffle
config:
  cards:
    takedown: {ability: "on play: discard 1 from opponent's row"}
setup:
  dealer: 0
  phase: turn
  hands: [[takedown_blue_yellow], []]
  rows: [[blue], [green, yellow, green]]
moves: [takedown_blue_yellow, discard_row_yellow]
expect:
  rows: [[], [green, green]]
  discards: [yellow]
  phase: defence
  to_move: 1
