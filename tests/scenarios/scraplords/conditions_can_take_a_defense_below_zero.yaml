# A defense of 3, less four conditions.
game: scraplords
setup:
  first: 0
  board: [{d3: tin_scout}, {d4: rivet_rat}]
  hands: [[rust, rust, rust, rust], []]
moves: [d3, attack_forward, spend_1, rust, rust, rust, rust]
expect:
  attack: {total: 1, defense: -1}
