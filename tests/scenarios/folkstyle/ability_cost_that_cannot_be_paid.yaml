# With no card, and with 3 points for a cost of 4, nothing fires.
game: folkstyle
config:
  cards:
    trick: {like: takedown, count: 2, ability: "on play, discard 1: draw 2; on play, lose 4: draw 1; on play, lose 3: score 9"}
setup:
  first: 0
  hands: [[trick], []]
moves: [trick]
expect:
  phase: follow_up
  hand: []
  score: [9, 0]
