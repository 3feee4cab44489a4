# A card like a Defense stops all that a Defense stops.
game: folkstyle
config:
  cards:
    block: {like: defense}
setup:
  first: 0
  hands: [[block], [feet_to_back]]
moves: [pass, feet_to_back]
expect:
  legal: [block, draw, pass]
