# An enemy's queen will not do, nor one that is face down or in the Back-Lot.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{}, {d5: crane_queen}]
  hands: [[wrecking_ball], []]
  decks: [[], []]
  face_down: [{c3: crane_queen}, {}]
  back_lots: [[crane_queen], []]
moves: []
expect:
  legal: [end_turn]
  obstacles: {wrecking_ball: card_missing}
  needs: {wrecking_ball: crane_queen}
