# A throw does the bare hands' standard hit.
game: grapple
config: armed
setup:
  first: 0
  progression: 1
  fighters:
    - {skill: high, ally: false, in_hand: knife, kept: none}
    - {skill: high, ally: false, in_hand: none, kept: none}
  deals:
    - {hidden: [[As, Ah], [Kd, 4d]], board: [2c, 7d, 9h, Js, 3c]}
moves: [versus, wager_2, match, hold, hold, hold, hold, throw, wait, throw_to_n]
expect:
  blood: [45, 45]
  tears: [20, 15]
