# A standard hit with the knife takes 12 Blood, in place of 5 Tears.
game: grapple
config: armed
setup:
  first: 0
  fighters:
    - {skill: high, ally: false, in_hand: knife, kept: none}
    - {skill: high, ally: false, in_hand: none, kept: none}
  deals:
    - {hidden: [[As, Ah], [Kd, 4d]], board: [2c, 7d, 9h, Js, 3c]}
moves: [versus, wager_2, match, hold, hold, hold, hold, hit]
expect:
  blood: [45, 33]
  tears: [20, 20]
  weapon_in_hand: [knife, null]
