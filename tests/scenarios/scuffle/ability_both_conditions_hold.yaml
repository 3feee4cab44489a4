# Ahead and on top: one point.
game: scuffle
config: gambits
setup:
  dealer: 0
  position: top
  score: [2, 0]
  hands: [[riding_time], [green]]
moves: [riding_time]
expect:
  score: [3, 0]
  period: 2
