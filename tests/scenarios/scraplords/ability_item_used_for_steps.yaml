# One action buys two steps.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d1: axle_runner}, {}]
  hands: [[jet_can], []]
  decks: [[], []]
moves: [d1, jet_can, forward, forward]
expect:
  actions_left: 2
  board: {d3: {card: axle_runner}}
  hand: []
