# A card that keeps the turn brings another at once, and completes no transition.
game: folkstyle
config:
  cards:
    fake: {count: 1, points: 1, turn: keep}
setup:
  first: 0
  hands: [[fake, takedown], []]
moves: [fake]
expect:
  phase: turn
  legal: [takedown, draw, pass]
  transitions: 0
