# At 0-0 in neutral, the first and the last hold.
game: folkstyle
config:
  cards:
    trick: {like: takedown, count: 2, ability: "on play, if behind or tied: score 1; on play, if ahead or on top: score 2; on play, if not ahead: score 4"}
setup:
  first: 0
  hands: [[trick], []]
moves: [trick]
expect:
  score: [8, 0]
