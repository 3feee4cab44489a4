# Cut Em follows a card like a Takedown, and Clone takes that card's points.
game: folkstyle
config:
  cards:
    suplex: {like: takedown, points: 4, count: 2}
setup:
  first: 0
  hands: [[suplex, suplex, cut_em], [clone]]
moves: [suplex, cut_em, suplex, end_turn, clone]
expect:
  score: [4, 5]
  top: 1
