# The later Takedown can be defended as ever.
game: folkstyle
config:
  cards:
    trick: {like: takedown, count: 2, ability: "on being stopped: play again at once"}
setup:
  first: 0
  hands: [[trick, takedown], [defense, defense]]
moves: [trick, end_turn, defense, takedown, end_turn, defense]
expect:
  score: [0, 0]
