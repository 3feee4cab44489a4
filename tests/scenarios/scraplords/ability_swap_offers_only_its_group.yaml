# The crawler swaps with a friend beside it.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d2: night_crawler, e5: rivet_rat, c2: axle_runner}, {d3: boiler_hulk}]
  hands: [[], []]
  decks: [[], []]
moves: [d2, use_ability]
expect:
  phase: swap
  legal: [c2]
