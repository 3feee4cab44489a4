# Five cards are left once it is played, so both abilities work: 1 for the swap, then 1 and 2.
game: scuffle
config: gambits
setup:
  dealer: 0
  position: neutral
  hands: [[second_wind, green, green, green, green, green], [yellow]]
moves: [second_wind]
expect:
  hand_sizes: [9, 1]
