# An ability's cards come on top of the draws.
game: folkstyle
config:
  cards:
    trick: {like: escape, ability: "on play: draw 2"}
setup:
  first: 0
  hands: [[trick], [takedown]]
  draws: [pin, wild]
moves: [pass, takedown, end_turn, trick]
expect:
  hand: [pin, wild]
  draws_left: [2, 2]
  score: [1, 3]
