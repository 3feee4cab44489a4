format: 1
game: folkstyle_dual-v0
config:
  deck: {takedown: 10, escape: 6, reversal: 5, near_fall_2: 3, near_fall_3: 2, near_fall_4: 2, defense: 9,
    momentum: 4, stalling: 2, wild: 2, pin: 1, mat_beast: 1, feet_to_back: 3, comeback: 1, cut_em: 2,
    scramble: 1, clone: 1}
  rules: {hand_size: 9, draws: 3, pin_after: 2, must_play: false, skip_threats: false, pin_from_top_only: false,
    tech_fall_ends_bout: false, clone_negates: true}
seed: 14118829390137773755
moves: [draw, draw, stalling, draw, feet_to_back, draw, draw, draw, defense, end_turn, near_fall_3, end_turn,
  reversal, momentum, near_fall_4, end_turn, pass, pass, pass, draw, draw, draw, feet_to_back, pass, wild_as_stalling,
  pass, draw, draw, draw, pass, draw, draw, draw, feet_to_back, draw, wild_as_defense, end_turn, near_fall_4,
  momentum, near_fall_4, stalling, near_fall_2, end_turn, pass, pass, draw, draw, draw, takedown, end_turn,
  pass, pass]
expect:
  result: {winner: 0, how: decision}
