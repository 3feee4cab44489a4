# Its value of 1, and 1 more as its player is behind.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{}, {}]
  hands: [[roller_skate], []]
  decks: [[], []]
  back_lots: [[], [copper_coil]]
moves: [roller_skate, d1]
expect:
  free_steps: 2
