# A hand with too few cards is shown whole.
game: folkstyle
config:
  cards:
    trick: {like: takedown, ability: "on play: opponent shows 3"}
setup:
  first: 0
  hands: [[trick], [pin, wild]]
moves: [trick]
expect:
  shown: [[], [pin, wild]]
