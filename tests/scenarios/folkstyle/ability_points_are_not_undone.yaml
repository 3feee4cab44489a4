# A Defense undoes the card's points, and not those of its ability.
game: folkstyle
config:
  cards:
    trick: {like: takedown, ability: "on play: score 2"}
setup:
  first: 0
  hands: [[trick], [defense]]
moves: [trick, end_turn, defense]
expect:
  score: [2, 0]
