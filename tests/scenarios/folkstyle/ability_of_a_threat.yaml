# A threat scores at once, and can then be stopped too.
game: folkstyle
config:
  cards:
    trick: {like: feet_to_back, ability: "on scoring: score 1; on being stopped: lose 3"}
setup:
  first: 0
  hands: [[trick], [defense]]
moves: [trick, defense]
expect:
  score: [5, 0]
