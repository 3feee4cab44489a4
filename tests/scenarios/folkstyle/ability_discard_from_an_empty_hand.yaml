# With no card, nothing is asked.
game: folkstyle
config:
  cards:
    trick: {like: takedown, ability: "on play: discard 2"}
setup:
  first: 0
  hands: [[trick], []]
moves: [trick]
expect:
  phase: follow_up
  to_discard: [0, 0]
