# Two passes around a skipped turn do not end the bout.
game: folkstyle
config:
  cards:
    trick: {like: feet_to_back, ability: "on play: skip"}
setup:
  first: 0
  hands: [[trick], [defense]]
moves: [trick, defense, end_turn, pass, pass]
expect:
  result: null
  to_move: 1
  passes: 1
