# Points from an ability are not the card's own scoring, and a warning is none either.
game: scuffle
config:
  cards:
    stalling: {ability: "on play: score 1; on scoring: score 4"}
setup:
  dealer: 0
  position: neutral
  hands: [[stalling], [green]]
  rows: [[blue], []]
moves: [stalling_on_blue]
expect:
  score: [1, 0]
