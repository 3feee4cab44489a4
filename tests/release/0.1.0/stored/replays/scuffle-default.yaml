format: 1
game: scuffle-v0
config:
  cards:
  - {name: blue, type: action, count: 14, colour: blue}
  - {name: yellow, type: action, count: 14, colour: yellow}
  - {name: green, type: action, count: 14, colour: green}
  - {name: takedown, type: scoring, count: 2, position: neutral, attack: blue, defend: yellow, points: 2,
    after: top}
  - {name: takedown, type: scoring, count: 2, position: neutral, attack: yellow, defend: green, points: 2,
    after: top}
  - {name: takedown, type: scoring, count: 2, position: neutral, attack: green, defend: blue, points: 2,
    after: top}
  - {name: takedown, type: scoring, count: 2, position: neutral, attack: blue, defend: green, points: 2,
    after: top}
  - {name: takedown, type: scoring, count: 2, position: neutral, attack: yellow, defend: blue, points: 2,
    after: top}
  - {name: takedown, type: scoring, count: 2, position: neutral, attack: green, defend: yellow, points: 2,
    after: top}
  - {name: escape, type: scoring, count: 1, position: bottom, attack: blue, defend: yellow, points: 1,
    after: neutral}
  - {name: escape, type: scoring, count: 1, position: bottom, attack: yellow, defend: green, points: 1,
    after: neutral}
  - {name: escape, type: scoring, count: 1, position: bottom, attack: green, defend: blue, points: 1,
    after: neutral}
  - {name: escape, type: scoring, count: 1, position: bottom, attack: blue, defend: green, points: 1,
    after: neutral}
  - {name: escape, type: scoring, count: 1, position: bottom, attack: yellow, defend: blue, points: 1,
    after: neutral}
  - {name: escape, type: scoring, count: 1, position: bottom, attack: green, defend: yellow, points: 1,
    after: neutral}
  - {name: reversal, type: scoring, count: 1, position: bottom, attack: blue, defend: yellow, points: 2,
    after: top}
  - {name: reversal, type: scoring, count: 1, position: bottom, attack: yellow, defend: green, points: 2,
    after: top}
  - {name: reversal, type: scoring, count: 1, position: bottom, attack: green, defend: blue, points: 2,
    after: top}
  - {name: reversal, type: scoring, count: 1, position: bottom, attack: blue, defend: green, points: 2,
    after: top}
  - {name: reversal, type: scoring, count: 1, position: bottom, attack: yellow, defend: blue, points: 2,
    after: top}
  - {name: reversal, type: scoring, count: 1, position: bottom, attack: green, defend: yellow, points: 2,
    after: top}
  - {name: near_fall_2, type: scoring, count: 2, position: top, attack: blue, defend: yellow, points: 2}
  - {name: near_fall_2, type: scoring, count: 2, position: top, attack: yellow, defend: green, points: 2}
  - {name: near_fall_2, type: scoring, count: 2, position: top, attack: green, defend: blue, points: 2}
  - {name: near_fall_2, type: scoring, count: 2, position: top, attack: blue, defend: green, points: 2}
  - {name: near_fall_2, type: scoring, count: 2, position: top, attack: yellow, defend: blue, points: 2}
  - {name: near_fall_2, type: scoring, count: 2, position: top, attack: green, defend: yellow, points: 2}
  - {name: near_fall_3, type: scoring, count: 1, position: top, attack: blue, defend: yellow, points: 3}
  - {name: near_fall_3, type: scoring, count: 1, position: top, attack: yellow, defend: green, points: 3}
  - {name: near_fall_3, type: scoring, count: 1, position: top, attack: green, defend: blue, points: 3}
  - {name: near_fall_3, type: scoring, count: 1, position: top, attack: blue, defend: green, points: 3}
  - {name: near_fall_3, type: scoring, count: 1, position: top, attack: yellow, defend: blue, points: 3}
  - {name: near_fall_3, type: scoring, count: 1, position: top, attack: green, defend: yellow, points: 3}
  - {name: fall, type: scoring, count: 1, position: top, attack: blue, defend: green, points: fall}
  - {name: penalty, type: infraction, count: 4, chart: penalty}
  - {name: stalling, type: infraction, count: 5, chart: stalling}
  - {name: conduct, type: conduct, count: 4}
  - {name: end_of_period, type: end_of_period, count: 3}
  charts:
    penalty: [1, 1, 2, disqualification]
    stalling: [warning, 1, 1, 2, disqualification]
  rules: {defending_ends_turn: true, period_turns: 150}
seed: 14118829390137773755
moves: [blue, green, yellow, ready, yellow, ready, discard_penalty, discard_escape_yellow_blue, discard_near_fall_2_yellow_green,
  discard_escape_blue_green, discard_takedown_yellow_blue, penalty_on_yellow, yellow, yellow, discard_near_fall_3_yellow_green,
  discard_near_fall_2_blue_yellow, discard_stalling, discard_near_fall_2_green_yellow, discard_reversal_blue_yellow,
  conduct, stalling_on_blue, discard_green, penalty_on_yellow, discard_near_fall_2_green_yellow, blue,
  discard_conduct, discard_near_fall_2_yellow_green, yellow, yellow, discard_takedown_yellow_green, discard_near_fall_2_green_blue,
  discard_near_fall_2_yellow_blue, discard_escape_green_blue, discard_reversal_green_blue, discard_reversal_blue_green,
  discard_yellow, discard_near_fall_2_blue_green, takedown_yellow_blue, defend_blue, blue, takedown_green_yellow,
  let_score, escape_yellow_green, defend_green, discard_near_fall_2_blue_yellow, conduct, near_fall_3_blue_yellow,
  let_score, discard_blue, stalling_on_yellow, discard_near_fall_2_yellow_blue, conduct, yellow, stalling_on_yellow,
  discard_takedown_blue_green, discard_near_fall_2_blue_green, discard_takedown_blue_green, end_of_period,
  blue, green, ready, yellow, green, ready, choose_top, end_of_period, ready, ready, choose_top, escape_green_yellow,
  defend_yellow, discard_takedown_green_blue, near_fall_3_yellow_blue, let_score, discard_near_fall_2_yellow_green,
  conduct, stalling_on_blue, penalty_on_blue, yellow, discard_blue, near_fall_2_yellow_blue, let_score,
  discard_green, near_fall_3_green_blue, let_score]
expect:
  result: {winner: 0, how: tech_fall}
