# Third Period: our own unofficial expansion. It trades 12 standard cards for 17 with abilities.
deck: {takedown: 6, escape: 3, reversal: 4, near_fall_2: 2, defense: 7, momentum: 3}
cards:
  ankle_pick:
    {like: takedown, count: 2, points: 2, ability: "on scoring: opponent discards 1"}
  blast_double:
    {like: takedown, count: 2, points: 4, ability: "on being stopped: go to bottom"}
  setup_shot:
    {like: takedown, count: 1, points: 2, ability: "on being stopped: draw 1, opponent shows 2"}
  second_wind:
    {like: escape, count: 2, ability: "on play, if holding at most 6 cards: draw 2"}
  last_gasp:
    {like: escape, count: 1, ability: "on play, if behind: score 2, discard 1"}
  granby_roll:
    {like: reversal, count: 1, ability: "on scoring, if behind: play again"}
  leg_ride:
    {like: near_fall_2, count: 2, ability: "on play, if ahead: skip opponent's turn"}
  whizzer:
    {like: defense, count: 2, ability: "on play, if on bottom: opponent shows 1"}
  hand_fight:
    {count: 2, position: neutral, turn: keep, ability: "on play: opponent shows 2"}
  coachs_challenge:
    {count: 1, label: "Coach's Challenge", rank: 100,
     ability: "on play, if behind: opponent loses 3; on play, if ahead: lose 1, draw 2"}
  chain_wrestling:
    {like: momentum, count: 1, ability: "on play, if in neutral: draw 1"}
