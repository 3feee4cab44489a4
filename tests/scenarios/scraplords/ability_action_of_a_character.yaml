# For one action it moves back, and draws.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d3: kite}, {}]
  hands: [[], []]
  decks: [[rust], []]
moves: [d3, use_ability]
expect:
  board: {d2: {card: kite}}
  hand: [rust]
  actions_left: 2
