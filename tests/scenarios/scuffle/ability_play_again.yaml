# The stalling call is made, and its player has the next turn too.
game: scuffle
config: gambits
setup:
  dealer: 0
  position: neutral
  hands: [[fleeing], [green]]
  rows: [[blue], []]
moves: [fleeing_on_blue]
expect:
  infractions: [{stalling: 0}, {stalling: 1}]
  to_move: 0
  turns_left: 149
  plays_again: null
