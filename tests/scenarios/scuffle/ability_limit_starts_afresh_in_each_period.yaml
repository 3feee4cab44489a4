# One limit is renewed, and the other is not.
game: scuffle
config:
  cards:
    conduct: {ability: "on play, once a period: score 1; on play, once a bout: score 2"}
setup:
  dealer: 0
  phase: turn
  hands: [[conduct, conduct, end_of_period], []]
  rows: [[blue], []]
moves: [conduct, conduct, end_of_period]
expect:
  score: [3, 0]
  period: 2
  limits:
    - {card: conduct, ability: "on play, once a period: score 1", left: [1, 1]}
    - {card: conduct, ability: "on play, once a bout: score 2", left: [0, 1]}
