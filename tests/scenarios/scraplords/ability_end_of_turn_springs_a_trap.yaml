# A move by an ability enters a tile as any move does.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d3: wind_up_tank}, {}]
  hands: [[], []]
  decks: [[], []]
  traps: [{}, {d4: crusher}]
moves: [end_turn]
expect:
  board: {d4: {card: null, face_down: wind_up_tank}}
