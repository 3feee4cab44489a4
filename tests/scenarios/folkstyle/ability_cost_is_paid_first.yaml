# The cards to draw are not among those to discard.
game: folkstyle
config:
  cards:
    trick: {like: takedown, count: 2, ability: "on play, discard 1: draw 2"}
setup:
  first: 0
  hands: [[trick, escape], []]
moves: [trick]
expect:
  phase: discard
  legal: [discard_escape]
  to_draw: [2, 0]
