format: 1
game: freestyle_dual-v0
config:
  deck: {takedown: 9, feet_to_back: 4, reversal: 9, leg_lace: 4, gut_wrench: 4, defense: 9, momentum: 4,
    passivity: 2, wild: 2, pin: 1, mat_beast: 1, push_out: 2, chest_wrap: 2, throw: 2}
  rules: {hand_size: 9, draws: 3, pin_after: 2, must_play: false, skip_threats: false, pin_from_top_only: false,
    tech_fall_ends_bout: false, defended_reversal: neutral}
seed: 14118829390137773755
moves: [draw, draw, draw, throw, draw, pass, draw, draw, draw, feet_to_back, wild_as_defense, wild_as_momentum,
  reversal, draw, end_turn, reversal, momentum, gut_wrench, end_turn, pass, pass, draw, draw, draw, chest_wrap,
  pass, draw, draw, draw, throw, pass, pass, draw, draw, draw, pass]
expect:
  result: {winner: 0, how: decision}
