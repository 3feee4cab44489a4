# Night Shift: a house set of 72 cards with reactions, choices and costs. It keeps some of the plain cards.
cards:
  - {name: rivet_rat, like: rivet_rat, count: 3, tags: [pack]}
  - {name: nail_gunner, like: nail_gunner, count: 2}
  - {name: spring_jack, like: spring_jack, count: 3}
  - {name: crane_queen, like: crane_queen, count: 3}
  - {name: magnet, like: magnet, count: 2}
  - {name: bolts, like: bolts, count: 8}
  - {name: buzz_saw, like: buzz_saw, count: 3}
  - {name: patch, like: patch, count: 5}
  - {name: rust, like: rust, count: 3}
  - {name: crusher, like: crusher, count: 2}
  - {name: hush_money, like: hush_money, count: 2}

  - name: prize_fighter
    like: pipe_bruiser
    count: 3
    ability: "on winning a duel: draw 1"
  - name: courier
    like: rivet_rat
    count: 2
    ability: "always: ignore traps; on scoring: draw 2"
  - name: bone_picker
    like: rivet_rat
    count: 2
    ability: "always: defense +1 for each card tagged pack in your Back-Lot; on being defeated: draw 1"
  - name: decoy
    like: tin_scout
    count: 2
    ability: "when attacked, once a turn: may swap with an adjacent friend"
  - name: grease_eel
    like: tin_scout
    defense: 3
    ability: "when attacked, discard 1: may step aside; when about to be captured: return to hand"
  - name: tinkerer
    like: tin_scout
    count: 2
    ability: "as an action, discard 1: draw 2; when defending, from your hand: defense +2"
  - name: dispatcher
    like: tin_scout
    ability: "at end of turn: a chosen friend takes 1 free step"
  - name: sentry
    like: tin_scout
    count: 2
    ability: "always: friends on own gate get defense +1; when a thief enters your gate: may defend the gate"
  - name: street_sweeper
    like: tin_scout
    ability: "always: capture by moving up to defense 3; always, if beside a friend or on own gate: attack +1"
  - name: turret
    like: nail_gunner
    defense: 5
    value: 2
    range: 3
    ability: "always, if not on own gate: cannot move; always: at most 1 attack on it in a turn"
  - name: spring_coil
    like: axle_runner
    count: 2
    ability: "on activation: draw 1 or keep 1 free step for later"
  - name: big_rig
    like: crane_queen
    attack: 3
    action_cost: 2
    ability: "on your turn, once a game: take 1 free step"

  - name: gold_filling
    type: held_bounty
    value: 1
    ability: "as an action: put this card into the Back-Lot"
  - name: lucky_wrench
    type: held_bounty
    value: 1
    count: 2
    ability: "when attacking: attack +1, put this card into the Back-Lot"
  - name: tip_jar
    type: perk
    ability: "when a friend wins a duel, once a turn: draw 1"
  - name: alarm_bell
    type: usable_item
    count: 2
    ability: "when a thief enters your gate: stop the theft; when attacking: attack +1"
  - name: spare_parts
    type: usable_item
    count: 2
    ability: "when a friend is defeated, discard 1: return to hand; as an action: draw 2"
  - name: wheel_clamp
    type: usable_item
    count: 2
    ability: "on your turn: a chosen enemy cannot move through their next turn"
  - name: hubcap
    type: usable_item
    count: 4
    ability: "when attacking: attack +1; when defending: defense +1"
  - name: toll_booth
    like: tar_pit
    count: 2
    ability: "when sprung: opponent discards 1"
