# Whoever must discard chooses, and can do nothing else.
game: folkstyle
config:
  cards:
    trick: {like: takedown, ability: "on play: discard 1"}
setup:
  first: 0
  hands: [[trick, pin, escape], []]
moves: [trick]
expect:
  phase: discard
  to_discard: [1, 0]
  legal: [discard_pin, discard_escape]
