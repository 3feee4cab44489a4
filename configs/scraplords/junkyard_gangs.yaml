# Junkyard Gangs: a house expansion of 72 cards, with every kind of ability. Plain cards make room.
cards:
  rivet_rat: {count: 2, tags: [pack]}
  nail_gunner: {count: 2}
  tin_scout: {count: 0}
  spring_jack: {count: 1}
  axle_runner: {count: 1}
  pipe_bruiser: {count: 1}
  boiler_hulk: {count: 1, tags: [heavy]}
  crane_queen: {count: 3, tags: [heavy]}
  bolts: {count: 4}
  buzz_saw: {count: 2}
  patch: {count: 3}
  rust: {count: 2}

  pack_rat:
    like: rivet_rat
    count: 4
    ability: "always: defense +1 for each other friend tagged pack"
  rat_king:
    like: rivet_rat
    attack: 2
    defense: 4
    ability: "always: adjacent friends tagged pack get attack +1; as an action: swap with a friend tagged pack"
  rat_catcher:
    like: tin_scout
    ability: "always: attack +1 for each enemy tagged pack; always, if beside an enemy: defense +1"
  shield_bearer:
    like: tin_scout
    count: 2
    ability: "always: adjacent friends get defense +1"
  doorman:
    like: tin_scout
    count: 2
    ability: "always, if on own gate: attack +1, defense +1"
  pit_fighter:
    like: tin_scout
    ability: "always, if in a duel: attack +1; always: defense +1 for each adjacent enemy"
  roller_skate:
    like: tin_scout
    count: 2
    defense: 3
    ability: "always: free steps +1; on activation, if behind: take 1 free step"
  wind_up_tank:
    like: boiler_hulk
    count: 2
    ability: "at end of turn: move forward; always, if in enemy half: defense -1"
  night_crawler:
    like: tin_scout
    ability: "at end of turn: take 1 free step; as an action: swap with an adjacent friend"
  anvil:
    like: tin_scout
    tags: [heavy]
    ability: "always: cap attacks on it at 4; always, if beside a friend: adjacent enemies get attack -1"
  compactor:
    like: tin_scout
    defense: 5
    tags: [heavy]
    ability: "always: capture by moving up to defense 3"
  wrecking_ball:
    like: tin_scout
    defense: 3
    ability: "to activate: needs crane_queen on your side; always: capture by moving"
  foreman:
    like: pipe_bruiser
    ability: "on activation: draw 1; always, if crane_queen is in play: other friends get defense +1"
  kite:
    like: nail_gunner
    ability: "as an action: move back, draw 1; at end of turn, if beside an enemy and ahead: return to hand"

  war_drum:
    type: perk
    ability: "in the Back-Lot, if in a duel: friends get attack +1"
  oil_slick:
    type: perk
    ability: "in the Back-Lot, if behind: enemies tagged heavy get defense -1"
  conveyor:
    type: perk
    ability: "in the Back-Lot, if magnet is on your side: friends get free steps +1"
  hubcap:
    type: usable_item
    count: 3
    ability: "when attacking: attack +1; when defending: defense +1"
  jet_can:
    type: usable_item
    count: 2
    ability: "as an action: take 2 free steps; as an action: draw 2"
  smoke_pot:
    type: usable_item
    ability: "when defending: call off the attack; when attacking: target gets defense -2"
  nail_belt:
    like: buzz_saw
    ability: "to activate: needs nail_gunner in play; when defending: defense +1 for each adjacent friend"
  swarm_call:
    type: usable_item
    count: 2
    ability: "when attacking: attack +1 for each friend tagged pack; when defending: return to hand"
  crab_legs:
    type: usable_item
    ability: "as an action: move left, take 1 free step; as an action: move right, take 1 free step"
