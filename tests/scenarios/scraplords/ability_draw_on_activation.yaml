# The card comes when it enters the gate, before its free steps.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{}, {}]
  hands: [[foreman], []]
  decks: [[rust, bolts], []]
moves: [foreman, d1]
expect:
  hand: [rust]
  phase: free_move
