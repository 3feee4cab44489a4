# The conditions on play are judged before the card's effect: level, and in neutral.
game: folkstyle
config:
  cards:
    trick: {like: takedown, ability: "on play, if ahead: score 5; on play, if in neutral: score 1"}
setup:
  first: 0
  hands: [[trick], []]
moves: [trick]
expect:
  score: [4, 0]
