# A threat is still answered.
game: folkstyle
config:
  cards:
    trick: {like: feet_to_back, ability: "on play: skip"}
setup:
  first: 0
  hands: [[trick], [defense]]
moves: [trick, defense, end_turn]
expect:
  to_move: 0
  loses_turn: [false, true]
