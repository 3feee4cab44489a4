# Two other friends are of the pack. An enemy, a face-down card and a card in the hand do not count.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{c2: pack_rat, f2: pack_rat, g3: rivet_rat, d1: axle_runner}, {d5: pack_rat}]
  hands: [[pack_rat], []]
  decks: [[], []]
  face_down: [{e3: rivet_rat}, {}]
moves: []
expect:
  board: {c2: {defense: 5}, f2: {defense: 5}, g3: {defense: 3}, d5: {defense: 3}}
