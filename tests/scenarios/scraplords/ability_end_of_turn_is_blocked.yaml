# It cannot duel, so an enemy keeps it where it is. The enemy's own tank waits for its own turn.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d3: wind_up_tank}, {d4: axle_runner, f5: wind_up_tank}]
  hands: [[], []]
  decks: [[], []]
moves: [end_turn]
expect:
  board: {d3: {card: wind_up_tank}, f5: {card: wind_up_tank}}
  active: 1
