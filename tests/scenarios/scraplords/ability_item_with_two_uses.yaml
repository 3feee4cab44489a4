# One hubcap adds to the attack, 2 x (2 + 1), and the other to the defense.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d3: crane_queen}, {d4: boiler_hulk}]
  hands: [[hubcap], [hubcap]]
  decks: [[], []]
moves: [d3, attack_forward, spend_2, hubcap, strike, hubcap_second_use]
expect:
  attack: {total: 6, defense: 7}
  discards: [[hubcap], [hubcap]]
