# A threat waits for the discard, which may take the only answer.
game: folkstyle
config:
  cards:
    trick: {like: feet_to_back, ability: "on play: opponent discards 1"}
setup:
  first: 0
  hands: [[defense], [trick]]
moves: [pass, trick, discard_defense]
expect:
  phase: answer
  legal: [draw, pass]
