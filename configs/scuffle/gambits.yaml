# An expansion of our own: some of the house cards give way to cards with abilities.
cards:
  blue: {count: 12}
  yellow: {count: 12}
  green: {count: 12}
  takedown: {count: 6}
  near_fall_2: {count: 6}
  stalling: {count: 3}
  conduct: {count: 1}
  end_of_period: {count: 1}

  blue_feint: {like: blue, count: 2, ability: "on play: opponent shows 2"}
  yellow_feint: {like: yellow, count: 2, ability: "on play: opponent shows 2"}
  green_feint: {like: green, count: 2, ability: "on play: opponent shows 2"}
  blast_double:
    like: takedown
    count: 6
    ability: "on scoring: skip the opponent's turn; on being stopped: go to bottom"
  tight_tilt:
    like: near_fall_2
    count: 6
    ability: "on play: opponent discards 1; on being stopped: discard 1"
  fleeing: {like: stalling, count: 2, ability: "on play: play again"}
  second_wind:
    like: conduct
    count: 2
    ability: "on play: draw 1; on play, if holding at most 5 cards: draw 2"
  bail_out: {like: conduct, position: bottom, ability: "on play: go to neutral, lose 1"}
  challenge: {like: conduct, ability: "on play, if behind: opponent loses 1"}
  last_flurry: {like: end_of_period, ability: "on play, if behind: score 2"}
  riding_time: {like: end_of_period, ability: "on play, if ahead and on top: score 1"}
