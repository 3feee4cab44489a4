# A Defense leaves a threat its points.
game: folkstyle
config:
  cards:
    trick: {like: feet_to_back, count: 2, ability: "on keeping its points: score 1"}
setup:
  first: 0
  hands: [[trick], [defense]]
moves: [trick, defense]
expect:
  score: [8, 0]
