format: 1
game: freestyle-v0
config:
  deck: {takedown: 9, feet_to_back: 4, reversal: 9, leg_lace: 4, gut_wrench: 4, defense: 9, momentum: 4,
    passivity: 2, wild: 2, pin: 1, mat_beast: 1, push_out: 2, chest_wrap: 2, throw: 2}
  rules: {hand_size: 9, draws: 2, pin_after: 1, must_play: false, skip_threats: false, pin_from_top_only: false,
    tech_fall_ends_bout: false, defended_reversal: neutral}
seed: 14118829390137773755
moves: [draw, draw, throw, draw, draw, pass]
expect:
  result: {winner: 0, how: fall}
