# A plain attack has the printed 1 for each action.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d3: pit_fighter}, {d4: boiler_hulk}]
  hands: [[], []]
  decks: [[], []]
moves: [d3, attack_forward, spend_3]
expect:
  attack: {total: 3}
