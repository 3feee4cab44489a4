# The target stays weakened for the turn, and unlike a Bargaining Chip the smoke gives no card.
game: scraplords
config:
  cards:
    smoke_pot:
      type: usable_item
      count: 2
      ability: "when defending: call off the attack; when attacking: target gets defense -2"
setup:
  first: 0
  board: [{d3: crane_queen}, {d4: boiler_hulk}]
  hands: [[smoke_pot], [smoke_pot]]
  decks: [[rust], []]
moves: [d3, duel_forward, spend_2, smoke_pot_second_use, strike, smoke_pot]
expect:
  board: {d4: {card: boiler_hulk, defense: 4}}
  hand: []
  phase: turn
