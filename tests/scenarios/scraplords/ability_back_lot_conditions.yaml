# Behind, the slick weakens heavy enemies. Without a magnet on its side, the conveyor does nothing.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{c2: crane_queen}, {d5: boiler_hulk, f5: axle_runner}]
  hands: [[], []]
  decks: [[], []]
  back_lots: [[oil_slick, conveyor], [copper_coil, magnet]]
moves: []
expect:
  board: {c2: {defense: 6, free_steps: 0}, d5: {defense: 5}, f5: {defense: 5}}
