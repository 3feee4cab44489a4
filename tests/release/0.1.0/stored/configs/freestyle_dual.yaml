# freestyle_dual-v0
format: 1
deck:
  takedown: 7
  feet_to_back: 4
  reversal: 6
  leg_lace: 4
  gut_wrench: 4
  defense: 7
  momentum: 4
  passivity: 2
  wild: 2
  pin: 3
  mat_beast: 2
  push_out: 3
  chest_wrap: 3
  throw: 4
rules:
  hand_size: 11
  draws: 4
  pin_after: 3
  must_play: true
  skip_threats: true
  pin_from_top_only: true
  tech_fall_ends_bout: true
  defended_reversal: bottom
