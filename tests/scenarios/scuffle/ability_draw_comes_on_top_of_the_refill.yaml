# The conduct card is swapped for one card, and its ability draws one more. It runs the clock.
game: scuffle
config: gambits
setup:
  dealer: 0
  position: neutral
  hands: [[second_wind, green, green, green, green, green, green], [yellow]]
  draws: [fall, blue, blue]
moves: [second_wind]
expect:
  hand: [fall, blue, green, green, green, green, green, green]
  turns_left: 149
  to_move: 0
