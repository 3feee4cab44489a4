# With none typed, a card returns nine times a bout, and so is played ten times.
game: folkstyle
config:
  cards:
    trick: {count: 1, points: 1, turn: keep, ability: "on play: return to hand"}
setup:
  first: 0
  hands: [[trick], []]
moves: [trick, trick, trick, trick, trick, trick, trick, trick, trick, trick]
expect:
  hand: []
  score: [10, 0]
