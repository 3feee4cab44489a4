# It claims the enemy, and then scores.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d5: compactor}, {d6: nail_gunner}]
  hands: [[], []]
  decks: [[], []]
moves: [d5, forward]
expect:
  back_lots: [[compactor, nail_gunner], []]
