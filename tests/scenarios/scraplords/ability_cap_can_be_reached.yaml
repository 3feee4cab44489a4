# A capped total that equals the defense still wins.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d3: crane_queen}, {d4: anvil}]
  hands: [[], []]
  decks: [[], []]
moves: [d3, duel_forward, spend_2, strike, stand]
expect:
  back_lots: [[anvil], []]
