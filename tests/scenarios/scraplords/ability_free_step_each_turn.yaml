# The first move is free, and the second takes an action.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d1: roller_skate}, {}]
  hands: [[], []]
  decks: [[], []]
moves: [d1, forward, d2, forward]
expect:
  actions_left: 2
  board: {d3: {card: roller_skate, free_steps: 0}}
