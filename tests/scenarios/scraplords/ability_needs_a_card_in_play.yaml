# In play is on either side: 1 x (2 + 2).
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d3: crane_queen}, {d4: boiler_hulk, f6: nail_gunner}]
  hands: [[nail_belt], []]
  decks: [[], []]
moves: [d3, attack_forward, spend_1, nail_belt]
expect:
  attack: {total: 4}
