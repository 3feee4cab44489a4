# Both hold a pair of jacks, and the ace decides.
game: grapple
setup:
  first: 0
  fighters:
    - {skill: high, ally: false, in_hand: none, kept: none}
    - {skill: high, ally: false, in_hand: none, kept: none}
  deals:
    - {hidden: [[Jh, Ad], [Jd, Kd]], board: [2c, 7d, 9h, Js, 3c]}
moves: [versus, wager_1, match, hold, hold, hold, hold]
expect:
  versus: {winner: 0, showdown: [a pair of jacks, a pair of jacks], decided_by: the ace beats the king}
