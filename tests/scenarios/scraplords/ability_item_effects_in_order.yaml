# The forced move comes first, and then the step that is chosen.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d3: axle_runner}, {}]
  hands: [[crab_legs], []]
  decks: [[], []]
moves: [d3, crab_legs_second_use, forward]
expect:
  board: {e4: {card: axle_runner}}
  actions_left: 2
