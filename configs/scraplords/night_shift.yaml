# Night Shift: a house expansion of 72 cards with reactions, choices and costs. Plain cards make room.
cards:
  rivet_rat: {count: 2, tags: [pack]}
  nail_gunner: {count: 2}
  tin_scout: {count: 0}
  spring_jack: {count: 2}
  axle_runner: {count: 1}
  pipe_bruiser: {count: 2}
  boiler_hulk: {count: 1}
  crane_queen: {count: 2}
  copper_coil: {count: 1}
  guard_dog: {count: 1}
  magnet: {count: 1}
  bolts: {count: 8}
  buzz_saw: {count: 3}
  patch: {count: 4}
  car_door: {count: 1}
  rust: {count: 3}
  tar_pit: {count: 1}
  crusher: {count: 2}
  escape_hatch: {count: 1}
  hush_money: {count: 1}

  prize_fighter:
    like: pipe_bruiser
    count: 2
    ability: "on winning a duel: draw 1"
  courier:
    like: rivet_rat
    count: 2
    ability: "always: ignore traps; on scoring: draw 2"
  bone_picker:
    like: rivet_rat
    count: 2
    ability: "always: defense +1 for each card tagged pack in your Back-Lot; on being defeated: draw 1"
  decoy:
    like: tin_scout
    count: 2
    ability: "when attacked, once a turn: may swap with an adjacent friend"
  grease_eel:
    like: tin_scout
    defense: 3
    ability: "when attacked, discard 1: may step aside; when about to be captured: return to hand"
  tinkerer:
    like: tin_scout
    count: 2
    ability: "as an action, discard 1: draw 2; from your hand, when defending: defense +2"
  dispatcher:
    like: tin_scout
    ability: "at end of turn: a chosen friend takes 1 free step"
  sentry:
    like: tin_scout
    count: 2
    ability: "always: friends on own gate get defense +1; when a thief enters your gate: may defend the gate"
  street_sweeper:
    like: tin_scout
    ability: "always: capture by moving up to defense 3; always, if beside a friend or on own gate: attack +1"
  turret:
    like: nail_gunner
    defense: 5
    value: 2
    range: 3
    ability: "always, if not on own gate: cannot move; always: at most 1 attack on it in a turn"
  spring_coil:
    like: axle_runner
    ability: "on activation: draw 1 or keep 1 free step for later"
  big_rig:
    like: crane_queen
    attack: 3
    action_cost: 2
    ability: "on your turn, once a game: take 1 free step"

  gold_filling:
    type: held_bounty
    value: 1
    ability: "as an action: put this card into the Back-Lot"
  lucky_wrench:
    type: held_bounty
    value: 1
    count: 2
    ability: "when attacking: attack +1, put this card into the Back-Lot"
  tip_jar:
    type: perk
    ability: "when a friend wins a duel, once a turn: draw 1"
  alarm_bell:
    type: usable_item
    count: 2
    ability: "when a thief enters your gate: stop the theft; when attacking: attack +1"
  spare_parts:
    type: usable_item
    count: 2
    ability: "when a friend is defeated, discard 1: return to hand; as an action: draw 2"
  wheel_clamp:
    type: usable_item
    count: 2
    ability: "on your turn: a chosen enemy cannot move through their next turn"
  hubcap:
    type: usable_item
    count: 4
    ability: "when attacking: attack +1; when defending: defense +1"
  toll_booth:
    like: tar_pit
    ability: "when sprung: opponent discards 1"
