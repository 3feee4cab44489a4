format: 1
game: scraplords-v0
config:
  cards:
  - {name: rivet_rat, type: character, count: 4, attack: 1, defense: 3, value: 2}
  - {name: nail_gunner, type: character, count: 3, attack: 2, defense: 3, value: 1, range: 2}
  - {name: tin_scout, type: character, count: 5, attack: 1, defense: 4, value: 1}
  - {name: spring_jack, type: character, count: 3, attack: 2, defense: 4, value: 2, first_strike: true}
  - {name: axle_runner, type: character, count: 3, attack: 1, defense: 5, value: 2}
  - {name: pipe_bruiser, type: character, count: 4, attack: 2, defense: 5, value: 1}
  - {name: boiler_hulk, type: character, count: 4, attack: 1, defense: 6, value: 1}
  - {name: crane_queen, type: character, count: 4, attack: 2, defense: 6, value: 2}
  - {name: copper_coil, type: bounty_item, count: 2, value: 1}
  - {name: guard_dog, type: back_lot_defense, count: 2}
  - {name: magnet, type: free_draw, count: 2}
  - {name: bolts, type: attack_upgrade, count: 10, bonus: 1}
  - {name: buzz_saw, type: attack_upgrade, count: 4, bonus: 2}
  - {name: patch, type: defense_upgrade, count: 8, bonus: 1}
  - {name: car_door, type: defense_upgrade, count: 2, bonus: 2}
  - {name: rust, type: condition, count: 4, bonus: 1}
  - {name: tar_pit, type: stopping_trap, count: 2}
  - {name: crusher, type: defeating_trap, count: 2}
  - {name: escape_hatch, type: tele_portal, count: 2}
  - {name: hush_money, type: bargaining_chip, count: 2}
  deck: {}
  decks: null
  rules: {bounties_to_win: 8, turn_limit: 80, owner_may_claim: true, scorer_counts: true, duel_bonus: 1,
    first_strike_bonus: 2}
seed: 14118829390137773755
moves: [rivet_rat, d1, left, right, end_turn, draw, spring_jack, e1, forward, forward, draw, draw, d1,
  right, spring_jack, c1, stop, end_turn, draw, draw, draw, draw, e1, recall, end_turn, draw, draw, draw,
  axle_runner, f1, forward, forward, end_turn, draw, draw, draw, draw, c1, recall, draw, spring_jack,
  f1, forward, stop, rivet_rat, d1, right, stop, draw, crane_queen, d1, forward, forward, draw, draw,
  spring_jack, d1, left, right, f2, left, e2, left, draw, d3, forward, d4, forward, d5, duel_forward,
  spend_1, buzz_saw, strike, patch, stand, draw, draw, d2, right, draw, draw, crane_queen, d1, forward,
  forward, d3, forward, e3, forward, e2, back, draw, crane_queen, f1, forward, back, f1, forward, draw,
  d4, forward, d5, duel_forward, spend_2, bolts, strike, hush_money, end_turn, draw, d5, duel_forward,
  spend_3, strike, stand, f2, recall, boiler_hulk, f1, forward, end_turn, e4, crusher, forward, crane_queen,
  e1, forward, forward, rivet_rat, f1, forward, stop, crane_queen, e1, forward, forward, pipe_bruiser,
  e1, forward, e2, left, e4, duel_left, spend_3, bolts, strike, stand, d1, right, rivet_rat, c1, forward,
  right, f2, left, e3, forward, e4, duel_forward, spend_2, bolts, strike, stand]
expect:
  result: {winner: 0, how: bounties}
