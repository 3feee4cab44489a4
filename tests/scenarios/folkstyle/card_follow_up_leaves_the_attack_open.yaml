# A follow-up that does not skip leaves the Takedown open; a Defense undoes only the Takedown.
game: folkstyle
config:
  cards:
    lift: {count: 1, points: 1, follows: [takedown]}
setup:
  first: 0
  hands: [[takedown, lift], [defense]]
moves: [takedown, lift, end_turn, defense]
expect:
  score: [1, 0]
  top: null
