format: 1
game: scuffle-v0
config:
  cards:
  - {name: blue, type: action, count: 12, colour: blue}
  - {name: yellow, type: action, count: 12, colour: yellow}
  - {name: green, type: action, count: 12, colour: green}
  - {name: takedown, type: scoring, count: 1, position: neutral, attack: blue, defend: yellow, points: 2,
    after: top}
  - {name: takedown, type: scoring, count: 1, position: neutral, attack: yellow, defend: green, points: 2,
    after: top}
  - {name: takedown, type: scoring, count: 1, position: neutral, attack: green, defend: blue, points: 2,
    after: top}
  - {name: takedown, type: scoring, count: 1, position: neutral, attack: blue, defend: green, points: 2,
    after: top}
  - {name: takedown, type: scoring, count: 1, position: neutral, attack: yellow, defend: blue, points: 2,
    after: top}
  - {name: takedown, type: scoring, count: 1, position: neutral, attack: green, defend: yellow, points: 2,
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
  - {name: near_fall_2, type: scoring, count: 1, position: top, attack: blue, defend: yellow, points: 2}
  - {name: near_fall_2, type: scoring, count: 1, position: top, attack: yellow, defend: green, points: 2}
  - {name: near_fall_2, type: scoring, count: 1, position: top, attack: green, defend: blue, points: 2}
  - {name: near_fall_2, type: scoring, count: 1, position: top, attack: blue, defend: green, points: 2}
  - {name: near_fall_2, type: scoring, count: 1, position: top, attack: yellow, defend: blue, points: 2}
  - {name: near_fall_2, type: scoring, count: 1, position: top, attack: green, defend: yellow, points: 2}
  - {name: near_fall_3, type: scoring, count: 1, position: top, attack: blue, defend: yellow, points: 3}
  - {name: near_fall_3, type: scoring, count: 1, position: top, attack: yellow, defend: green, points: 3}
  - {name: near_fall_3, type: scoring, count: 1, position: top, attack: green, defend: blue, points: 3}
  - {name: near_fall_3, type: scoring, count: 1, position: top, attack: blue, defend: green, points: 3}
  - {name: near_fall_3, type: scoring, count: 1, position: top, attack: yellow, defend: blue, points: 3}
  - {name: near_fall_3, type: scoring, count: 1, position: top, attack: green, defend: yellow, points: 3}
  - {name: fall, type: scoring, count: 1, position: top, attack: blue, defend: green, points: fall}
  - {name: penalty, type: infraction, count: 4, chart: penalty}
  - {name: stalling, type: infraction, count: 3, chart: stalling}
  - {name: conduct, type: conduct, count: 1}
  - {name: end_of_period, type: end_of_period, count: 1}
  - {name: blue_feint, type: action, count: 2, colour: blue, ability: 'on play: opponent shows 2'}
  - {name: yellow_feint, type: action, count: 2, colour: yellow, ability: 'on play: opponent shows 2'}
  - {name: green_feint, type: action, count: 2, colour: green, ability: 'on play: opponent shows 2'}
  - {name: blast_double, type: scoring, count: 1, position: neutral, attack: blue, defend: yellow, points: 2,
    after: top, ability: 'on scoring: skip the opponent''s turn; on being stopped: go to bottom'}
  - {name: blast_double, type: scoring, count: 1, position: neutral, attack: yellow, defend: green, points: 2,
    after: top, ability: 'on scoring: skip the opponent''s turn; on being stopped: go to bottom'}
  - {name: blast_double, type: scoring, count: 1, position: neutral, attack: green, defend: blue, points: 2,
    after: top, ability: 'on scoring: skip the opponent''s turn; on being stopped: go to bottom'}
  - {name: blast_double, type: scoring, count: 1, position: neutral, attack: blue, defend: green, points: 2,
    after: top, ability: 'on scoring: skip the opponent''s turn; on being stopped: go to bottom'}
  - {name: blast_double, type: scoring, count: 1, position: neutral, attack: yellow, defend: blue, points: 2,
    after: top, ability: 'on scoring: skip the opponent''s turn; on being stopped: go to bottom'}
  - {name: blast_double, type: scoring, count: 1, position: neutral, attack: green, defend: yellow, points: 2,
    after: top, ability: 'on scoring: skip the opponent''s turn; on being stopped: go to bottom'}
  - {name: tight_tilt, type: scoring, count: 1, position: top, attack: blue, defend: yellow, points: 2,
    ability: 'on play: opponent discards 1; on being stopped: discard 1'}
  - {name: tight_tilt, type: scoring, count: 1, position: top, attack: yellow, defend: green, points: 2,
    ability: 'on play: opponent discards 1; on being stopped: discard 1'}
  - {name: tight_tilt, type: scoring, count: 1, position: top, attack: green, defend: blue, points: 2,
    ability: 'on play: opponent discards 1; on being stopped: discard 1'}
  - {name: tight_tilt, type: scoring, count: 1, position: top, attack: blue, defend: green, points: 2,
    ability: 'on play: opponent discards 1; on being stopped: discard 1'}
  - {name: tight_tilt, type: scoring, count: 1, position: top, attack: yellow, defend: blue, points: 2,
    ability: 'on play: opponent discards 1; on being stopped: discard 1'}
  - {name: tight_tilt, type: scoring, count: 1, position: top, attack: green, defend: yellow, points: 2,
    ability: 'on play: opponent discards 1; on being stopped: discard 1'}
  - {name: fleeing, type: infraction, count: 2, chart: stalling, ability: 'on play: play again'}
  - {name: second_wind, type: conduct, count: 2, ability: 'on play: draw 1; on play, if holding at most
      5 cards: draw 2'}
  - {name: bail_out, type: conduct, count: 1, position: bottom, ability: 'on play: go to neutral, lose
      1'}
  - {name: challenge, type: conduct, count: 1, ability: 'on play, if behind: opponent loses 1'}
  - {name: last_flurry, type: end_of_period, count: 1, ability: 'on play, if behind: score 2'}
  - {name: riding_time, type: end_of_period, count: 1, ability: 'on play, if ahead and on top: score 1'}
  charts:
    penalty: [1, 1, 2, disqualification]
    stalling: [warning, 1, 1, 2, disqualification]
  rules: {defending_ends_turn: true, period_turns: 150}
seed: 14118829390137773755
moves: [blue, yellow, yellow, ready, yellow, blue, yellow_feint, ready, blast_double_yellow_blue, let_score,
  near_fall_3_blue_yellow, let_score, penalty_on_yellow, penalty_on_yellow, penalty_on_yellow, green,
  stalling_on_blue, tight_tilt_green_blue, discard_near_fall_2_yellow_blue, defend_blue_feint, discard_blast_double_green_yellow,
  blue, bail_out, blue, end_of_period, yellow, yellow, ready, green, yellow, ready, choose_neutral, takedown_green_yellow,
  defend_yellow, green_feint, takedown_blue_yellow, let_score, escape_yellow_blue, defend_blue_feint,
  penalty_on_green, conduct, near_fall_3_yellow_blue, defend_blue, near_fall_2_yellow_green, defend_green,
  discard_escape_green_yellow, challenge, green, green, discard_near_fall_2_blue_yellow, near_fall_2_green_yellow,
  let_score, discard_green, blue, fleeing_on_blue, discard_tight_tilt_blue_green, tight_tilt_blue_yellow,
  discard_near_fall_3_blue_green, defend_yellow, discard_escape_green_blue, discard_escape_blue_green,
  discard_tight_tilt_yellow_green, second_wind, second_wind, green, yellow, discard_takedown_yellow_green,
  escape_yellow_green, defend_green, blue, discard_takedown_yellow_blue, escape_blue_yellow, defend_yellow,
  discard_green, blue, reversal_green_blue, let_score, reversal_blue_yellow, defend_yellow, reversal_green_yellow,
  let_score, green_feint, green, blue, stalling_on_green, riding_time, ready, yellow, ready, choose_top,
  end_of_period]
expect:
  result: {winner: 1, how: decision}
