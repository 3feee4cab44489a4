# A step takes the enemy, with no attack and so no response.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d3: wrecking_ball}, {d4: crane_queen}]
  hands: [[], [escape_hatch]]
  decks: [[], []]
moves: [d3, forward]
expect:
  back_lots: [[crane_queen], []]
  board: {d4: {card: wrecking_ball}}
  actions_left: 2
  to_move: 0
