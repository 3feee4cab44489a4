# A stopped card did not score; its other ability fires after the answer's effect.
game: folkstyle
config:
  cards:
    trick: {like: takedown, ability: "on scoring: score 2; on being stopped: go to bottom"}
setup:
  first: 0
  hands: [[trick], [defense]]
moves: [trick, end_turn, defense]
expect:
  score: [0, 0]
  top: 1
