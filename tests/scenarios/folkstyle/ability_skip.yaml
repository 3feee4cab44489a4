# The opponent's next turn is skipped, which lets the card stand and completes the transition.
game: folkstyle
config:
  cards:
    trick: {like: takedown, ability: "on play: skip"}
setup:
  first: 0
  hands: [[trick], [defense]]
moves: [trick, end_turn]
expect:
  to_move: 0
  attack: null
  transitions: 1
  loses_turn: [false, false]
