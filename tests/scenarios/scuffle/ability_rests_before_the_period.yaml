# The laying before a period sets off no ability.
game: scuffle
config: gambits
setup:
  dealer: 0
  phase: lay
  hands: [[green], [blue_feint]]
moves: [blue_feint]
expect:
  known: [[], []]
  rows: [[], [blue_feint]]
