# The answer's own ability.
game: folkstyle
config:
  cards:
    trick: {like: defense, count: 2, ability: "on stopping an attack: score 2, opponent scores 1, opponent draws 1"}
setup:
  first: 0
  hands: [[takedown], [trick]]
moves: [takedown, end_turn, trick]
expect:
  score: [1, 2]
  hand_sizes: [1, 0]
