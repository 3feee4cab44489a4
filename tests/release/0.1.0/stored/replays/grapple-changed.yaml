format: 1
game: grapple-v0
config:
  fighters:
  - {skill: expert, ally: true, in_hand: 1, kept: none, blood: 12, sweat: null, tears: null, posture: null,
    square: a1}
  - {skill: null, ally: null, in_hand: null, kept: null, blood: null, sweat: 18, tears: 30, posture: ground,
    square: c2}
  drawn:
    skills: [low, high]
    allies: [false]
    items: [none, 2]
  pools: {blood: 20, sweat: 25, tears: 14}
  skills:
    low: {hidden: 2, face_up: 1, buy_in: 1, pain_rate: 0.5, sleeper_rate: 1}
    mid: {hidden: 2, face_up: 0, buy_in: 2, pain_rate: 1, sleeper_rate: 2}
    high: {hidden: 1, face_up: 2, buy_in: 0, pain_rate: 2.25, sleeper_rate: 3}
    expert: {hidden: 2, face_up: 1, buy_in: 1, pain_rate: 4, sleeper_rate: 5}
  tiers:
    basic:
      from_wager: 1
      move: 0
      hit: {blood: 1, sweat: 1, tears: 1}
    standard:
      from_wager: 3
      move: 1
      hit: {blood: 1, sweat: 2, tears: 3}
    enhanced:
      from_wager: 4
      move: 2
      hit: {blood: 2, sweat: 3, tears: 6}
    catastrophic:
      from_wager: 6
      move: 5
      hit: {blood: 6, sweat: 4, tears: 9}
  grid: {columns: 4, rows: 3}
  rules: {opening_limit: 4, raise_limit: 2, spend_limit: 3, throw_range: 1, throw_hit: basic, assisted_throw_hit: catastrophic,
    hit_moves_progression: false, pin_rounds: 2, round_limit: 25, ties_go_to_second: false}
seed: 14118829390137773755
moves: [rise, step_ne, wait, versus, wager_4, match, raise_2, match, raise_2, match, hold, raise_1, match,
  sleeper_hold_2]
expect:
  result: {winner: 0, how: pass_out}
