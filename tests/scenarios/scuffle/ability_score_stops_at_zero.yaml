# Nobody goes below 0.
game: scuffle
config: gambits
setup:
  dealer: 0
  position: bottom
  hands: [[bail_out], [green]]
moves: [bail_out]
expect:
  score: [0, 0]
