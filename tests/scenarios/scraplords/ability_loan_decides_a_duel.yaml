# 2 x 2 + 1 would beat the printed 5, but not 6.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d3: crane_queen}, {d4: axle_runner, e4: shield_bearer}]
  hands: [[], []]
  decks: [[], []]
moves: [d3, duel_forward, spend_2, strike, stand]
expect:
  bounties: [0, 0]
  board: {d4: {card: axle_runner}}
