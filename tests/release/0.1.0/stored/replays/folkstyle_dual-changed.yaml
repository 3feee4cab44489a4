format: 1
game: folkstyle_dual-v0
config:
  deck: {takedown: 8, escape: 4, reversal: 5, near_fall_2: 3, near_fall_3: 2, near_fall_4: 2, defense: 7,
    momentum: 4, stalling: 2, wild: 2, pin: 3, mat_beast: 2, feet_to_back: 3, comeback: 3, cut_em: 2,
    scramble: 2, clone: 3}
  rules: {hand_size: 7, draws: 4, pin_after: 0, must_play: true, skip_threats: true, pin_from_top_only: true,
    tech_fall_ends_bout: true, clone_negates: false}
seed: 14118829390137773755
moves: [draw, takedown, draw, draw, draw, end_turn, draw, draw, draw, draw, defense, end_turn, takedown,
  end_turn, defense, end_turn, mat_beast, end_turn, wild_as_defense, end_turn, takedown, end_turn, defense,
  end_turn, pass, takedown, stalling, pass, reversal, momentum, near_fall_4, end_turn, reversal, end_turn,
  escape, end_turn, wild_as_takedown, end_turn, clone, end_turn, reversal, end_turn, pass, comeback, end_turn,
  pass, pass, draw, draw, draw, draw, feet_to_back, momentum, draw, draw, draw, draw, feet_to_back, momentum,
  draw, draw, draw, draw, feet_to_back, wild_as_momentum, draw, draw, draw, draw, takedown, momentum,
  near_fall_4, end_turn, stalling, draw, wild_as_stalling, draw, reversal, end_turn, escape, end_turn,
  feet_to_back, draw, end_turn, defense, end_turn, draw, near_fall_3, end_turn, escape, end_turn, takedown,
  end_turn, scramble, end_turn, pass, near_fall_2, end_turn, pass, near_fall_2, end_turn, pass, pass]
expect:
  result: {winner: 0, how: decision}
