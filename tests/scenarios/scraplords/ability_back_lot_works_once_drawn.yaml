# The drum goes to the Back-Lot, and adds to each of its holder's characters in a duel.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{c2: axle_runner, f2: pipe_bruiser}, {d5: boiler_hulk}]
  hands: [[], []]
  decks: [[war_drum], []]
moves: [draw]
expect:
  back_lots: [[war_drum], []]
  board: {c2: {attack: 1, duel_attack: 2}, f2: {duel_attack: 3}, d5: {duel_attack: 1}}
