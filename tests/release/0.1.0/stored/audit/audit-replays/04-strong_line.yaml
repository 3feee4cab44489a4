format: 1
game: folkstyle-v0
config:
  deck: {takedown: 10, escape: 6, reversal: 5, near_fall_2: 3, near_fall_3: 2, near_fall_4: 2, defense: 9,
    momentum: 4, stalling: 2, wild: 2, pin: 1, mat_beast: 8, feet_to_back: 3, comeback: 1, cut_em: 2,
    scramble: 1, clone: 1}
  rules: {hand_size: 9, draws: 2, pin_after: 1, must_play: false, skip_threats: false, pin_from_top_only: false,
    tech_fall_ends_bout: false, clone_negates: true}
seed: 4144947107795922551
moves: [takedown, stalling, pass, mat_beast, pass]
expect:
  result: {winner: 0, how: fall}
