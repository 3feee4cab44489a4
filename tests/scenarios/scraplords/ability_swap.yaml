# For one action, and only with a friend of the pack.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d1: rat_king, e5: rivet_rat, c2: axle_runner}, {}]
  hands: [[], []]
  decks: [[], []]
moves: [d1, use_ability, e5]
expect:
  actions_left: 2
  board: {e5: {card: rat_king}, d1: {card: rivet_rat}}
