# A defence sets it off, and laying the same card does not.
game: scuffle
config:
  cards:
    yellow: {ability: "on stopping an attack: score 2"}
setup:
  dealer: 0
  phase: turn
  hands: [[yellow, takedown_blue_yellow], [yellow, green]]
  rows: [[blue], []]
moves: [yellow, discard_green, takedown_blue_yellow, defend_yellow]
expect:
  score: [0, 2]
