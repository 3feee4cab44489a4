# An open card has not scored, for its ability, until it stands.
game: folkstyle
config:
  cards:
    trick: {like: takedown, ability: "on scoring: score 2"}
setup:
  first: 0
  hands: [[trick], []]
moves: [trick, end_turn]
expect:
  score: [3, 0]
