# The tank in front moves first, and so makes room. In the enemy half it has 1 less defense.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d2: wind_up_tank, d3: wind_up_tank}, {}]
  hands: [[], []]
  decks: [[], []]
moves: [end_turn]
expect:
  board: {d2: null, d3: {card: wind_up_tank, defense: 6}, d4: {card: wind_up_tank, defense: 5}}
  active: 1
