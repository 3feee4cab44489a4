# A card's `answers` replaces what the standard cards say of it.
game: folkstyle
config:
  cards:
    defense: {answers: [reversal]}
setup:
  first: 0
  hands: [[defense], [takedown]]
moves: [pass, takedown, end_turn]
expect:
  legal: [draw, pass]
