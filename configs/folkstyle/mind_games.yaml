# Mind Games: our own unofficial expansion. It trades 12 standard cards for 16 that set up, wear down and come back.
deck: {takedown: 6, escape: 4, reversal: 3, near_fall_2: 2, defense: 7, momentum: 3}
cards:
  chain_shot:
    {like: takedown, count: 2, points: 2, ability: "on being stopped, once a bout: return to hand"}
  re_shot:
    {like: takedown, count: 1, ability: "on being stopped: play again at once"}
  high_crotch:
    {like: takedown, count: 1, points: 2, ability: "on keeping its points: your next scoring card scores +1"}
  snap_down:
    {count: 2, position: neutral, turn: keep, ability: "on play: your next card scores +2"}
  crossface:
    {like: near_fall_2, count: 2, ability: "on play: opponent discards 1 at random"}
  stand_up:
    {like: escape, count: 2, ability: "on play, if not ahead, discard 1: draw 2"}
  peterson_roll:
    like: reversal
    count: 1
    ability: "on scoring, if behind or tied: score 2; on scoring, if ahead by then: opponent draws 1"
  switch:
    {like: reversal, count: 1, ability: "on play, if behind by at least 5, lose 1: play again after your next card"}
  stonewall:
    {like: defense, count: 2, ability: "on stopping an attack, if opponent is holding at least 9 cards: draw 1"}
  gamble:
    count: 2
    rank: 100
    ability: "on play, if holding at least 4 cards: discard 1 at random, score 3;
      on play, if opponent is holding at most 3 cards: opponent scores 1"
