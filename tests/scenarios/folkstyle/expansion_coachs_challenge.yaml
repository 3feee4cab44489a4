# Behind, the challenge takes 3 points off the opponent, and nothing else.
game: folkstyle
config: expansion
setup:
  first: 0
  hands: [[coachs_challenge], [blast_double]]
moves: [pass, blast_double, end_turn, coachs_challenge]
expect:
  score: [0, 1]
  hand: []
