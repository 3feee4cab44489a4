# It takes a defense of 3, but not one that a friend has raised to 4.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d3: compactor}, {c3: nail_gunner, d4: nail_gunner, d5: shield_bearer}]
  hands: [[], []]
  decks: [[], []]
moves: [d3]
expect:
  legal: [back, left, right, duel_forward, duel_left, attack_forward, attack_left, recall]
