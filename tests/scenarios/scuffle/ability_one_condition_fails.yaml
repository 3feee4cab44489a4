# Ahead, but in neutral: nothing.
game: scuffle
config: gambits
setup:
  dealer: 0
  position: neutral
  score: [2, 0]
  hands: [[riding_time], [green]]
moves: [riding_time]
expect:
  score: [2, 0]
  period: 2
