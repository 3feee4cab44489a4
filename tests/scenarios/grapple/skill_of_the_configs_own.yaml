# A brawler buys in as the low level does, for 2, and gets 2 Tears for each Sweat of pain.
game: grapple
config: armed
setup:
  first: 0
  fighters:
    - {skill: brawler, ally: false, in_hand: none, kept: none}
    - {skill: high, ally: false, in_hand: none, kept: none}
  deals:
    - {hidden: [[As], [Kd, 4d]], face_up: [[Ah, 5h], []], board: [2c, 7d, 9h, Js, 3c]}
moves: [versus, wager_2, match, hold, hold, hold, hold, pain_submission_3]
expect:
  skill: [brawler, high]
  sweat: [30, 32]
  tears: [20, 14]
