format: 1
game: grapple-v0
config:
  fighters:
  - {skill: null, ally: null, in_hand: null, kept: null, blood: null, sweat: null, tears: null, posture: null,
    square: null}
  - {skill: null, ally: null, in_hand: null, kept: null, blood: null, sweat: null, tears: null, posture: null,
    square: null}
  drawn:
    skills: [low, mid, high, expert]
    allies: [false, true]
    items: [none, 0, 1, 2]
  pools: {blood: 45, sweat: 35, tears: 20}
  skills:
    low: {hidden: 1, face_up: 0, buy_in: 2, pain_rate: 1, sleeper_rate: 2}
    mid: {hidden: 1, face_up: 1, buy_in: 1, pain_rate: 1.5, sleeper_rate: 3}
    high: {hidden: 2, face_up: 0, buy_in: 1, pain_rate: 2, sleeper_rate: 4}
    expert: {hidden: 3, face_up: 0, buy_in: 0, pain_rate: 3, sleeper_rate: 6}
  tiers:
    basic:
      from_wager: 1
      move: 1
      hit: {blood: 0, sweat: 0, tears: 2}
    standard:
      from_wager: 2
      move: 2
      hit: {blood: 0, sweat: 0, tears: 5}
    enhanced:
      from_wager: 5
      move: 3
      hit: {blood: 1, sweat: 0, tears: 10}
    catastrophic:
      from_wager: 7
      move: 4
      hit: {blood: 4, sweat: 0, tears: 25}
  grid: {columns: 5, rows: 5}
  rules: {opening_limit: 3, raise_limit: 1, spend_limit: 5, throw_range: 2, throw_hit: standard, assisted_throw_hit: enhanced,
    hit_moves_progression: true, pin_rounds: 3, round_limit: 80, ties_go_to_second: true}
seed: 14118829390137773755
moves: [wait, swap, wait, versus, wager_3, withdraw_e, step_e, swap, versus, wager_3, withdraw_ne, step_ne,
  versus, wager_3, match, hold, hold, raise_1, withdraw_sw, step_nw, step_ne, wait, versus, wager_3, match,
  hold, raise_1, match, withdraw_sw, step_e, step_sw, versus, wager_3, withdraw_se, step_e, wait, versus,
  wager_3, match, hold, raise_1, withdraw_w, wait, step_nw, versus, wager_3, withdraw_se, step_e, wait,
  versus, wager_3, match, hold, hold, hold, raise_1, withdraw_w, step_s, step_n, step_e, wait, versus,
  wager_3, match, raise_1, match, hold, raise_1, match, hold, unhand, wait, wait]
expect:
  result: {winner: 0, how: fall}
