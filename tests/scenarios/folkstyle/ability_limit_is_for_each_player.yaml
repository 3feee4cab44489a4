# Each wrestler has the bonus once.
game: folkstyle
config:
  cards:
    trick: {like: escape, count: 2, ability: "on play, once a bout: score 5"}
setup:
  first: 0
  hands: [[takedown, trick], [trick, takedown]]
moves: [takedown, end_turn, trick, end_turn, pass, takedown, end_turn, trick]
expect:
  score: [9, 9]
