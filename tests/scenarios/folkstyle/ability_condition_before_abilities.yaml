# The card's own 3 count, and the 5 of its first ability do not.
game: folkstyle
config:
  cards:
    trick: {like: takedown, count: 2, ability: "on play: score 5; on play, if ahead before abilities and not ahead by at least 4 before abilities: score 1"}
setup:
  first: 0
  hands: [[trick], []]
moves: [trick]
expect:
  score: [9, 0]
