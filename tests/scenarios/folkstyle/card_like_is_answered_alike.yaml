# Whatever answers a Takedown answers a card like it, and undoes that card's points.
game: folkstyle
config:
  cards:
    suplex: {like: takedown, points: 4}
setup:
  first: 0
  hands: [[suplex], [defense]]
moves: [suplex, end_turn, defense]
expect:
  score: [0, 0]
  top: null
