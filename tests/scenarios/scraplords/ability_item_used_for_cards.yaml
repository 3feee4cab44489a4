# The same card, for two draws instead.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{}, {}]
  hands: [[jet_can], []]
  decks: [[rust, bolts, patch], []]
moves: [jet_can_second_use]
expect:
  actions_left: 2
  hand: [rust, bolts]
