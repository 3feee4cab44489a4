format: 1
game: scraplords-v0
config:
  cards:
  - name: rivet_rat
    type: character
    count: 2
    attack: 1
    defense: 3
    value: 2
    tags: [pack]
  - {name: nail_gunner, type: character, count: 2, attack: 2, defense: 3, value: 1, range: 2}
  - {name: tin_scout, type: character, count: 0, attack: 1, defense: 4, value: 1}
  - {name: spring_jack, type: character, count: 1, attack: 2, defense: 4, value: 2, first_strike: true}
  - {name: axle_runner, type: character, count: 1, attack: 1, defense: 5, value: 2}
  - {name: pipe_bruiser, type: character, count: 1, attack: 2, defense: 5, value: 1}
  - name: boiler_hulk
    type: character
    count: 1
    attack: 1
    defense: 6
    value: 1
    tags: [heavy]
  - name: crane_queen
    type: character
    count: 3
    attack: 2
    defense: 6
    value: 2
    tags: [heavy]
  - {name: copper_coil, type: bounty_item, count: 2, value: 1}
  - {name: guard_dog, type: back_lot_defense, count: 2}
  - {name: magnet, type: free_draw, count: 2}
  - {name: bolts, type: attack_upgrade, count: 4, bonus: 1}
  - {name: buzz_saw, type: attack_upgrade, count: 2, bonus: 2}
  - {name: patch, type: defense_upgrade, count: 3, bonus: 1}
  - {name: car_door, type: defense_upgrade, count: 2, bonus: 2}
  - {name: rust, type: condition, count: 2, bonus: 1}
  - {name: tar_pit, type: stopping_trap, count: 2}
  - {name: crusher, type: defeating_trap, count: 2}
  - {name: escape_hatch, type: tele_portal, count: 2}
  - {name: hush_money, type: bargaining_chip, count: 2}
  - name: pack_rat
    type: character
    count: 4
    attack: 1
    defense: 3
    value: 2
    tags: [pack]
    ability: 'always: defense +1 for each other friend tagged pack'
  - name: rat_king
    type: character
    count: 1
    attack: 2
    defense: 4
    value: 2
    tags: [pack]
    ability: 'always: adjacent friends tagged pack get attack +1; as an action: swap with a friend tagged
      pack'
  - {name: rat_catcher, type: character, count: 1, attack: 1, defense: 4, value: 1, ability: 'always:
      attack +1 for each enemy tagged pack; always, if beside an enemy: defense +1'}
  - {name: shield_bearer, type: character, count: 2, attack: 1, defense: 4, value: 1, ability: 'always:
      adjacent friends get defense +1'}
  - {name: doorman, type: character, count: 2, attack: 1, defense: 4, value: 1, ability: 'always, if on
      own gate: attack +1, defense +1'}
  - {name: pit_fighter, type: character, count: 1, attack: 1, defense: 4, value: 1, ability: 'always,
      if in a duel: attack +1; always: defense +1 for each adjacent enemy'}
  - {name: roller_skate, type: character, count: 2, attack: 1, defense: 3, value: 1, ability: 'always:
      free steps +1; on activation, if behind: take 1 free step'}
  - name: wind_up_tank
    type: character
    count: 2
    attack: 1
    defense: 6
    value: 1
    tags: [heavy]
    ability: 'at end of turn: move forward; always, if in enemy half: defense -1'
  - {name: night_crawler, type: character, count: 1, attack: 1, defense: 4, value: 1, ability: 'at end
      of turn: take 1 free step; as an action: swap with an adjacent friend'}
  - name: anvil
    type: character
    count: 1
    attack: 1
    defense: 4
    value: 1
    tags: [heavy]
    ability: 'always: cap attacks on it at 4; always, if beside a friend: adjacent enemies get attack
      -1'
  - name: compactor
    type: character
    count: 1
    attack: 1
    defense: 5
    value: 1
    tags: [heavy]
    ability: 'always: capture by moving up to defense 3'
  - {name: wrecking_ball, type: character, count: 1, attack: 1, defense: 3, value: 1, ability: 'to activate:
      needs crane_queen on your side; always: capture by moving'}
  - {name: foreman, type: character, count: 1, attack: 2, defense: 5, value: 1, ability: 'on activation:
      draw 1; always, if crane_queen is in play: other friends get defense +1'}
  - {name: kite, type: character, count: 1, attack: 2, defense: 3, value: 1, range: 2, ability: 'as an
      action: move back, draw 1; at end of turn, if beside an enemy and ahead: return to hand'}
  - {name: war_drum, type: perk, count: 1, ability: 'in the Back-Lot, if in a duel: friends get attack
      +1'}
  - {name: oil_slick, type: perk, count: 1, ability: 'in the Back-Lot, if behind: enemies tagged heavy
      get defense -1'}
  - {name: conveyor, type: perk, count: 1, ability: 'in the Back-Lot, if magnet is on your side: friends
      get free steps +1'}
  - {name: hubcap, type: usable_item, count: 3, ability: 'when attacking: attack +1; when defending: defense
      +1'}
  - {name: jet_can, type: usable_item, count: 2, ability: 'as an action: take 2 free steps; as an action:
      draw 2'}
  - {name: smoke_pot, type: usable_item, count: 1, ability: 'when defending: call off the attack; when
      attacking: target gets defense -2'}
  - {name: nail_belt, type: attack_upgrade, count: 1, bonus: 2, ability: 'to activate: needs nail_gunner
      in play; when defending: defense +1 for each adjacent friend'}
  - {name: swarm_call, type: usable_item, count: 2, ability: 'when attacking: attack +1 for each friend
      tagged pack; when defending: return to hand'}
  - {name: crab_legs, type: usable_item, count: 1, ability: 'as an action: move left, take 1 free step;
      as an action: move right, take 1 free step'}
  deck: {}
  decks: null
  rules: {bounties_to_win: 8, turn_limit: 80, owner_may_claim: true, scorer_counts: true, duel_bonus: 1,
    first_strike_bonus: 2}
seed: 14118829390137773755
moves: [draw, draw, draw, draw, draw, draw, draw, draw, draw, draw, draw, draw, draw, draw, draw, draw,
  draw, draw, draw, draw, draw, draw, draw, draw, draw, jet_can_second_use, draw, draw, draw, draw, draw,
  draw, draw, jet_can_second_use, draw, draw, draw, doorman, f1, left, draw, draw, doorman, f1, stop,
  pit_fighter, e1, stop, draw, spring_jack, c1, forward, forward, shield_bearer, c1, forward, roller_skate,
  d1, forward, stop, e1, crab_legs, left, c1, crusher, forward, f1, tar_pit, forward, draw, crane_queen,
  f1, forward, forward, foreman, f1, forward, f3, right, axle_runner, c1, stop, f1, left, e1, left, rat_king,
  e1, forward, left, draw, g3, forward, rat_catcher, d1, stop, f2, forward, compactor, f1, forward, c3,
  left, draw, c1, forward, c2, forward, c3, duel_forward, spend_1, smoke_pot_second_use, rust, rust, strike,
  car_door, hubcap_second_use, stand, f3, duel_forward, spend_3, strike, hush_money, c3, duel_forward,
  spend_3, strike, car_door, hubcap_second_use, stand, f3, duel_forward, spend_3, strike, escape_hatch,
  crane_queen, c1, forward, forward, c3, duel_forward, spend_2, bolts, strike, hush_money, f3, duel_forward,
  spend_2, strike, patch, patch, hubcap_second_use, stand, b3, forward, f3, right, f2, forward, g4, duel_left,
  spend_1, buzz_saw, strike, swarm_call_second_use, d2, recall, d1, recall, end_turn, anvil, f1, forward,
  f3, forward, f2, forward, pack_rat, f1, forward, stop, pack_rat, f1, stop, end_turn, b4, crusher, right,
  f2, tar_pit, left, end_turn, end_turn, end_turn, end_turn, end_turn, end_turn, end_turn, end_turn, end_turn,
  end_turn, end_turn, end_turn, end_turn, end_turn, end_turn, end_turn, end_turn, end_turn, end_turn,
  end_turn, end_turn, end_turn, end_turn, end_turn, end_turn, end_turn, end_turn, end_turn, end_turn,
  end_turn, end_turn, end_turn, end_turn, end_turn, end_turn, end_turn, end_turn, end_turn, end_turn,
  end_turn, end_turn, end_turn, end_turn, end_turn, end_turn, end_turn, end_turn, end_turn, end_turn,
  end_turn, end_turn, end_turn, end_turn]
expect:
  result: {winner: 0, how: decision}
