# In overtime, whatever breaks the tie ends the match.
game: scuffle
config: gambits
setup:
  dealer: 0
  position: bottom
  period: overtime
  score: [4, 4]
  hands: [[bail_out], [green]]
moves: [bail_out]
expect:
  result: {winner: 1, how: decision}
