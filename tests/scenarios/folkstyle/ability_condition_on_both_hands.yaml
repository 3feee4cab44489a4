# One card is left here, and two there.
game: folkstyle
config:
  cards:
    trick: {like: takedown, count: 2, ability: "on play, if holding at least 2 cards: score 1; on play, if opponent is holding at least 2 cards: score 2; on play, if opponent is holding at most 1 card: score 4"}
setup:
  first: 0
  hands: [[trick, pin], [escape, escape]]
moves: [trick]
expect:
  score: [5, 0]
