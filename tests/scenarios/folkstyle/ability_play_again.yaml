# Another turn comes in place of the follow-up, and the open card stands.
game: folkstyle
config:
  cards:
    trick: {like: takedown, ability: "on play: play again"}
setup:
  first: 0
  hands: [[trick, near_fall_2], [defense]]
moves: [trick]
expect:
  phase: turn
  attack: null
  legal: [near_fall_2, draw, pass]
  transitions: 0
