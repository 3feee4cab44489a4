# A threat is answered first, and the answer has no follow-up.
game: folkstyle
config:
  cards:
    trick: {like: feet_to_back, count: 2, ability: "on play: play again at once"}
setup:
  first: 0
  hands: [[trick], [defense]]
moves: [trick, defense]
expect:
  phase: turn
  to_move: 0
  score: [7, 0]
