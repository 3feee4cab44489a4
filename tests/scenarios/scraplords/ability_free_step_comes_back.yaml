# It has a free step again in its next turn.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d1: roller_skate}, {}]
  hands: [[], []]
  decks: [[], []]
moves: [d1, forward, end_turn, end_turn, d2, forward]
expect:
  actions_left: 3
  turn: 3
