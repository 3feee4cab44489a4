# The card that is played does not count as held.
game: folkstyle
config:
  cards:
    trick: {like: takedown, count: 3, ability: "on play, if holding at most 1 card: score 1"}
setup:
  first: 0
  hands: [[trick, trick, trick, cut_em], []]
moves: [trick, cut_em, trick]
expect:
  score: [7, 1]
