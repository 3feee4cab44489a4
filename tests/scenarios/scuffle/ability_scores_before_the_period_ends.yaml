# The two points come before the final whistle, and turn 3-4 into a win.
game: scuffle
config: gambits
setup:
  dealer: 0
  position: neutral
  period: 3
  score: [3, 4]
  hands: [[last_flurry], [green]]
moves: [last_flurry]
expect:
  score: [5, 4]
  result: {winner: 0, how: decision}
