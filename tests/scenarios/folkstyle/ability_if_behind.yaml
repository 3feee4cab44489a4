# Behind 0-3, the card scores its 1 and the ability's 2.
game: folkstyle
config:
  cards:
    trick: {like: escape, ability: "on play, if behind: score 2"}
setup:
  first: 0
  hands: [[trick], [takedown]]
moves: [pass, takedown, end_turn, trick]
expect:
  score: [3, 3]
