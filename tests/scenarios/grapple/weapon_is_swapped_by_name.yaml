# The names go with the items.
game: grapple
config: armed
setup:
  first: 0
  fighters:
    - {skill: high, ally: false, in_hand: knife, kept: staff}
    - {skill: high, ally: false, in_hand: none, kept: none}
  deals:
    - {hidden: [[As, Ah], [Kd, 4d]], face_up: [[2d, 5h], []], board: [2c, 7d, 9h, Js, 3c]}
moves: [swap]
expect:
  weapon_in_hand: [staff, null]
  weapon_kept: [knife, null]
  in_hand: [2, null]
