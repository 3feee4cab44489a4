# A stolen card works for the thief, and each copy counts.
game: scraplords
config:
  cards:
    copper_coil: {ability: "in the Back-Lot: friends get defense +1"}
setup:
  first: 0
  board: [{d5: tin_scout, c2: axle_runner}, {f5: boiler_hulk}]
  hands: [[], []]
  decks: [[], []]
  back_lots: [[copper_coil], [copper_coil]]
moves: [d5, forward]
expect:
  board: {c2: {defense: 7}, f5: {defense: 6}}
