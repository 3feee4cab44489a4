# 3 x 2 + 1 counts as 4, so one patch is enough.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d3: crane_queen}, {d4: anvil}]
  hands: [[], [patch]]
  decks: [[], []]
moves: [d3, duel_forward, spend_3, strike, patch]
expect:
  attack: {total: 4, defense: 5}
