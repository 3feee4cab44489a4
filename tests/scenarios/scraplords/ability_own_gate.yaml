# The doorman that steps off its gate loses both points.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{c1: doorman, f1: doorman}, {}]
  hands: [[], []]
  decks: [[], []]
moves: [c1, forward]
expect:
  board: {c2: {attack: 1, defense: 4}, f1: {attack: 2, defense: 5}}
