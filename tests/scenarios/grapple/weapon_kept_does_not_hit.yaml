# Only the item in hand counts.
game: grapple
config: armed
setup:
  first: 0
  fighters:
    - {skill: high, ally: false, in_hand: none, kept: knife}
    - {skill: high, ally: false, in_hand: knife, kept: none}
  deals:
    - {hidden: [[As, Ah], [Kd, 4d]], board: [2c, 7d, 9h, Js, 3c]}
moves: [versus, wager_2, match, hold, hold, hold, hold, hit]
expect:
  blood: [45, 45]
  tears: [20, 15]
