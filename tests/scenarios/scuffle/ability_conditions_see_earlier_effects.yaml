# From 0-1, the first ability makes it 2-1, so the second works and the third does not.
game: scuffle
config:
  cards:
    blue: {ability: "on play: score 2; on play, if ahead: score 1; on play, if behind: score 5"}
setup:
  dealer: 0
  position: neutral
  score: [0, 1]
  hands: [[blue], [green]]
moves: [blue]
expect:
  score: [3, 1]
