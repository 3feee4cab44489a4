# The staff names no catastrophic hit, so that one is the bare hands'.
game: grapple
config: armed
setup:
  first: 0
  fighters:
    - {skill: high, ally: false, in_hand: staff, kept: none}
    - {skill: high, ally: false, in_hand: none, kept: none, tears: 30}
  deals:
    - {hidden: [[As, Ah], [Kd, 4d]], face_up: [[2d, 5h], []], board: [2c, 7d, 9h, Js, 3c]}
moves: [versus, wager_3, match, raise_1, match, raise_1, match, raise_1, match, raise_1, match, hit]
expect:
  blood: [45, 41]
  tears: [20, 5]
