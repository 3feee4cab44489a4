# Once the bearer lies face down, its friend has the printed defense again.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d3: crane_queen}, {d4: shield_bearer, e4: axle_runner}]
  hands: [[], []]
  decks: [[], []]
moves: [d3, attack_forward, spend_2, strike, stand]
expect:
  board: {d4: {face_down: shield_bearer}, e4: {defense: 5}}
