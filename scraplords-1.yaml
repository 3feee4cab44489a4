format: 1
game: scraplords-v0
config:
  cards:
  - name: rivet_rat
    type: character
    count: 3
    attack: 1
    defense: 3
    value: 2
    tags: [pack]
  - {name: nail_gunner, type: character, count: 2, attack: 2, defense: 3, value: 1, range: 2}
  - {name: spring_jack, type: character, count: 3, attack: 2, defense: 4, value: 2, first_strike: true}
  - {name: crane_queen, type: character, count: 3, attack: 2, defense: 6, value: 2}
  - {name: magnet, type: free_draw, count: 2}
  - {name: bolts, type: attack_upgrade, count: 8, bonus: 1}
  - {name: buzz_saw, type: attack_upgrade, count: 3, bonus: 2}
  - {name: patch, type: defense_upgrade, count: 5, bonus: 1}
  - {name: rust, type: condition, count: 3, bonus: 1}
  - {name: crusher, type: defeating_trap, count: 2}
  - {name: hush_money, type: bargaining_chip, count: 2}
  - {name: prize_fighter, type: character, count: 3, attack: 2, defense: 5, value: 1, ability: 'on winning
      a duel: draw 1'}
  - name: courier
    type: character
    count: 2
    attack: 1
    defense: 3
    value: 2
    tags: [pack]
    ability: 'always: ignore traps; on scoring: draw 2'
  - name: bone_picker
    type: character
    count: 2
    attack: 1
    defense: 3
    value: 2
    tags: [pack]
    ability: 'always: defense +1 for each card tagged pack in your Back-Lot; on being defeated: draw 1'
  - {name: decoy, type: character, count: 2, attack: 1, defense: 4, value: 1, ability: 'when attacked,
      once a turn: may swap with an adjacent friend'}
  - {name: grease_eel, type: character, count: 1, attack: 1, defense: 3, value: 1, ability: 'when attacked,
      discard 1: may step aside; when about to be captured: return to hand'}
  - {name: tinkerer, type: character, count: 2, attack: 1, defense: 4, value: 1, ability: 'as an action,
      discard 1: draw 2; when defending, from your hand: defense +2'}
  - {name: dispatcher, type: character, count: 1, attack: 1, defense: 4, value: 1, ability: 'at end of
      turn: a chosen friend takes 1 free step'}
  - {name: sentry, type: character, count: 2, attack: 1, defense: 4, value: 1, ability: 'always: friends
      on own gate get defense +1; when a thief enters your gate: may defend the gate'}
  - {name: street_sweeper, type: character, count: 1, attack: 1, defense: 4, value: 1, ability: 'always:
      capture by moving up to defense 3; always, if beside a friend or on own gate: attack +1'}
  - {name: turret, type: character, count: 1, attack: 2, defense: 5, value: 2, range: 3, ability: 'always,
      if not on own gate: cannot move; always: at most 1 attack on it in a turn'}
  - {name: spring_coil, type: character, count: 2, attack: 1, defense: 5, value: 2, ability: 'on activation:
      draw 1 or keep 1 free step for later'}
  - {name: big_rig, type: character, count: 1, attack: 3, defense: 6, value: 2, action_cost: 2, ability: 'on
      your turn, once a game: take 1 free step'}
  - {name: gold_filling, type: held_bounty, count: 1, value: 1, ability: 'as an action: put this card
      into the Back-Lot'}
  - {name: lucky_wrench, type: held_bounty, count: 2, value: 1, ability: 'when attacking: attack +1, put
      this card into the Back-Lot'}
  - {name: tip_jar, type: perk, count: 1, ability: 'when a friend wins a duel, once a turn: draw 1'}
  - {name: alarm_bell, type: usable_item, count: 2, ability: 'when a thief enters your gate: stop the
      theft; when attacking: attack +1'}
  - {name: spare_parts, type: usable_item, count: 2, ability: 'when a friend is defeated, discard 1: return
      to hand; as an action: draw 2'}
  - {name: wheel_clamp, type: usable_item, count: 2, ability: 'on your turn: a chosen enemy cannot move
      through their next turn'}
  - {name: hubcap, type: usable_item, count: 4, ability: 'when attacking: attack +1; when defending: defense
      +1'}
  - {name: toll_booth, type: stopping_trap, count: 2, ability: 'when sprung: opponent discards 1'}
  deck: {}
  decks: null
  rules: {bounties_to_win: 8, turn_limit: 80, owner_may_claim: true, scorer_counts: true, duel_bonus: 1,
    first_strike_bonus: 2, actions_per_turn: 3, damage_lasts: false, traps_first: false, thief_chooses: false}
  field_effects: {}
seed: 3
moves: [draw, draw, draw, draw, draw, draw, draw, draw, draw, draw, draw, draw]
