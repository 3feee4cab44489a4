# A card like the Wild stands for the same cards, and stops the Mat Beast.
game: folkstyle
config:
  cards:
    joker: {like: wild}
  rules: {pin_after: 0}
setup:
  first: 0
  hands: [[joker], [mat_beast]]
moves: [pass, mat_beast]
expect:
  legal: [joker_as_defense, draw, pass]
