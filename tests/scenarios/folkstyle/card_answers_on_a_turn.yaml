# A card for a turn also stops an attack that names it, and then has its own effect.
game: folkstyle
config:
  cards:
    escape: {answers: [takedown]}
setup:
  first: 0
  hands: [[takedown], [escape]]
moves: [takedown, end_turn, escape]
expect:
  score: [0, 1]
  top: null
