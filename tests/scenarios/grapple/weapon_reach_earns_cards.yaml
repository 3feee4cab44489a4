# The staff's reach of 2 earns two face-up cards.
game: grapple
config: armed
setup:
  first: 0
  fighters:
    - {skill: high, ally: false, in_hand: staff, kept: none}
    - {skill: high, ally: false, in_hand: none, kept: none}
  deals:
    - {hidden: [[As, Ah], [Kd, 4d]], face_up: [[2d, 5h], []], board: [2c, 7d, 9h, Js, 3c]}
moves: [versus]
expect:
  in_hand: [2, null]
  versus: {face_up: [[2d, 5h], []]}
