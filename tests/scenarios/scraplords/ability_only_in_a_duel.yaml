# 3 x (1 + 1) + 1. Its defense is 4, plus 1 for the enemy beside it.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d3: pit_fighter}, {d4: boiler_hulk}]
  hands: [[], []]
  decks: [[], []]
moves: [d3, duel_forward, spend_3]
expect:
  attack: {total: 7}
  board: {d3: {attack: 1, duel_attack: 2, defense: 5}}
