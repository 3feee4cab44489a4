# The last turn's abilities come before the decision.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d5: wind_up_tank}, {}]
  hands: [[], []]
  decks: [[], []]
  turn: 80
  back_lots: [[pack_rat, pack_rat, pack_rat, pack_rat, crane_queen, crane_queen, crane_queen], []]
moves: [end_turn]
expect:
  result: {winner: 0, how: bounties}
