# ScrapLords: Bounty Bash. The rulebook lists no cards, so these 72 and their names are our own.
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
deck: {}     # Other counts for the draft, such as {bolts: 12}.
decks: null  # Two custom decks instead of the draft, each as {card: count}.
rules:
  bounties_to_win: 8
  turn_limit: 80
  owner_may_claim: true
  scorer_counts: true
  duel_bonus: 1
  first_strike_bonus: 2
  actions_per_turn: 3
  damage_lasts: false
  traps_first: false
  thief_chooses: false
field_effects: {}  # By tile, as player 0 names them, such as {d3: {defense: 1, cost: 2}}.
