# Behind, the challenge takes a point away. Level, the second one does nothing.
game: scuffle
config:
  cards:
    challenge: {like: conduct, count: 2, ability: "on play, if behind: opponent loses 1"}
setup:
  dealer: 0
  position: neutral
  score: [2, 3]
  hands: [[challenge, challenge], [green]]
moves: [challenge, challenge]
expect:
  score: [2, 2]
