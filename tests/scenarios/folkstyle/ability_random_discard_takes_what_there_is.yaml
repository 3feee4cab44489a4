# One card is all that three discards can take. The chosen discard then has nothing left.
game: folkstyle
config:
  cards:
    trick: {like: takedown, count: 2, ability: "on play: discard 1, discard 3 at random"}
setup:
  first: 0
  hands: [[trick, pin], []]
moves: [trick]
expect:
  phase: follow_up
  hand: []
  discarded: [[pin], []]
