# The one whose decision is waiting discards last, and then has it.
game: folkstyle
config:
  cards:
    trick: {like: takedown, ability: "on play: discard 1, opponent discards 2"}
setup:
  first: 0
  hands: [[trick, pin, escape], [wild]]
moves: [trick, discard_wild, discard_pin]
expect:
  discarded: [[pin], [wild]]
  phase: follow_up
  to_move: 0
