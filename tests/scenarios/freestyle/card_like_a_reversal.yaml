# The option for a defended Reversal holds for a card like it.
game: freestyle
config:
  cards:
    switch: {like: reversal, points: 3}
setup:
  first: 0
  hands: [[takedown, defense], [switch]]
moves: [takedown, end_turn, switch, end_turn, defense]
expect:
  score: [2, 0]
  top: null
  transitions: 1
