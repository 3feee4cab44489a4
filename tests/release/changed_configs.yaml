# For each game, a config with every option away from its default.
folkstyle: &folkstyle
  deck: {takedown: 8, escape: 4, defense: 7, pin: 3, mat_beast: 2, comeback: 3, scramble: 2, clone: 3}
  rules:
    hand_size: 7
    draws: 4
    pin_after: 0
    must_play: true
    skip_threats: true
    pin_from_top_only: true
    tech_fall_ends_bout: true
    clone_negates: false
freestyle: &freestyle
  deck: {takedown: 7, reversal: 6, defense: 7, pin: 3, mat_beast: 2, push_out: 3, chest_wrap: 3, throw: 4}
  rules:
    hand_size: 11
    draws: 4
    pin_after: 3
    must_play: true
    skip_threats: true
    pin_from_top_only: true
    tech_fall_ends_bout: true
    defended_reversal: bottom
folkstyle_dual: *folkstyle
freestyle_dual: *freestyle
scuffle:
  cards:
    - {name: blue, type: action, count: 9, colour: blue}
    - {name: yellow, type: action, count: 7, colour: yellow}
    - {name: green, type: action, count: 5, colour: green}
    - {name: shot, type: scoring, count: 5, position: neutral, attack: blue, defend: green, points: 3, after: top}
    - {name: shot, type: scoring, count: 3, position: neutral, attack: green, defend: blue, points: 3, after: top}
    - {name: roll, type: scoring, count: 4, position: bottom, attack: yellow, defend: yellow, points: 1, after: neutral}
    - {name: tilt, type: scoring, count: 4, position: top, attack: blue, defend: yellow, points: 5}
    - {name: slip, type: scoring, count: 2, position: any, attack: yellow, defend: blue, points: 0, after: bottom}
    - {name: cradle, type: scoring, count: 1, position: top, attack: green, defend: green, points: fall}
    - {name: locked_hands, type: infraction, count: 3, chart: penalty, position: bottom}
    - {name: stalling, type: infraction, count: 3, chart: stalling}
    - {name: restart, type: conduct, count: 2, position: top, after: neutral}
    - {name: conduct, type: conduct, count: 2}
    - {name: whistle, type: end_of_period, count: 1}
  deck: {shot: 9}
  charts: {penalty: [warning, 2], stalling: [1, 3, disqualification]}
  rules: {defending_ends_turn: false, period_turns: 14}
scraplords:
  cards:
    - {name: sniper, type: character, count: 4, attack: 3, defense: 2, value: 1, range: 3}
    - {name: duelist, type: character, count: 4, attack: 3, defense: 3, value: 3, first_strike: true}
    - {name: wall, type: character, count: 4, attack: 0, defense: 5, value: 2}
    - {name: gem, type: bounty_item, count: 2, value: 3}
    - {name: fence, type: back_lot_defense, count: 2}
    - {name: scoop, type: free_draw, count: 2}
    - {name: spike, type: attack_upgrade, count: 4, bonus: 3}
    - {name: plate, type: defense_upgrade, count: 4, bonus: 1}
    - {name: acid, type: condition, count: 2, bonus: 3}
    - {name: glue, type: stopping_trap, count: 2}
    - {name: mine, type: defeating_trap, count: 2}
    - {name: door, type: tele_portal, count: 2}
    - {name: bribe, type: bargaining_chip, count: 2}
  decks:
    - {sniper: 5, duelist: 3, gem: 2, fence: 1, spike: 4, acid: 2, mine: 2, door: 2, bribe: 1}
    - {duelist: 4, wall: 5, gem: 1, scoop: 2, spike: 2, plate: 4, glue: 3, mine: 1, bribe: 2}
  rules:
    bounties_to_win: 5
    turn_limit: 24
    owner_may_claim: false
    scorer_counts: false
    duel_bonus: 2
    first_strike_bonus: 1
grapple:
  fighters:
    - {skill: expert, ally: true, in_hand: 1, kept: none, blood: 12, square: a1}
    - {sweat: 18, tears: 30, posture: ground, square: c2}
  drawn: {skills: [low, high], allies: [false], items: [none, 2]}
  pools: {blood: 20, sweat: 25, tears: 14}
  skills:
    low: {hidden: 2, face_up: 1, buy_in: 1, pain_rate: 0.5, sleeper_rate: 1}
    mid: {hidden: 2, face_up: 0, buy_in: 2, pain_rate: 1, sleeper_rate: 2}
    high: {hidden: 1, face_up: 2, buy_in: 0, pain_rate: 2.25, sleeper_rate: 3}
    expert: {hidden: 2, face_up: 1, buy_in: 1, pain_rate: 4, sleeper_rate: 5}
  tiers:
    basic: {move: 0, hit: {blood: 1, sweat: 1, tears: 1}}
    standard: {from_wager: 3, move: 1, hit: {blood: 1, sweat: 2, tears: 3}}
    enhanced: {from_wager: 4, move: 2, hit: {blood: 2, sweat: 3, tears: 6}}
    catastrophic: {from_wager: 6, move: 5, hit: {blood: 6, sweat: 4, tears: 9}}
  grid: {columns: 4, rows: 3}
  rules:
    opening_limit: 4
    raise_limit: 2
    spend_limit: 3
    throw_range: 1
    throw_hit: basic
    assisted_throw_hit: catastrophic
    hit_moves_progression: false
    pin_rounds: 2
    round_limit: 25
    ties_go_to_second: false
