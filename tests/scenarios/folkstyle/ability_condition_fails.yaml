# At 0-0 nobody is behind.
game: folkstyle
config:
  cards:
    trick: {like: takedown, ability: "on play, if behind: score 2"}
setup:
  first: 0
  hands: [[trick], []]
moves: [trick]
expect:
  score: [3, 0]
