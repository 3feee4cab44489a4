# A Wild has the ability of the card that it stands for, then its own.
game: folkstyle
config:
  cards:
    takedown: {ability: "on play: score 1"}
    wild: {ability: "on play: lose 2"}
setup:
  first: 0
  hands: [[wild], []]
moves: [wild_as_takedown]
expect:
  score: [2, 0]
