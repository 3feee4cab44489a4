# After the last action it may step, or stop.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d3: night_crawler}, {}]
  hands: [[], []]
  decks: [[], []]
moves: [end_turn]
expect:
  phase: free_move
  active: 0
  legal: [forward, back, left, right, stop]
