# Chance takes the defence before the attack is answered, and it is not replaced.
game: scuffle
config:
  cards:
    takedown: {ability: "on play: opponent discards 1 at random"}
setup:
  dealer: 0
  phase: turn
  hands: [[takedown_blue_yellow], [yellow, yellow]]
  rows: [[blue], []]
moves: [takedown_blue_yellow]
expect:
  phase: defence
  hand_sizes: [7, 1]
  discards: [yellow]
