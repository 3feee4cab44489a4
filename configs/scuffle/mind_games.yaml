# An expansion of our own, with cards that set up, wear down and come back.
cards:
  blue: {count: 12}
  yellow: {count: 12}
  green: {count: 12}
  takedown: {count: 6}
  near_fall_2: {count: 6}
  penalty: {count: 2}
  stalling: {count: 3}
  conduct: {count: 0}
  end_of_period: {count: 1}

  blue_wall: {like: blue, count: 2, ability: "on stopping an attack, once a period: return to hand"}
  yellow_wall: {like: yellow, count: 2, ability: "on stopping an attack, once a period: return to hand"}
  green_wall: {like: green, count: 2, ability: "on stopping an attack, once a period: return to hand"}
  chain_shot: {like: takedown, count: 6, ability: "on being stopped, once a bout: return to hand"}
  crossface:
    like: near_fall_2
    count: 6
    ability: "on play: opponent discards 1 at random; on scoring, if in period 3: score 1"
  hands_to_the_face: {like: penalty, count: 2, ability: "on play: discard 1 from opponent's row"}
  backing_out: {like: stalling, count: 2, ability: "on play, if on top or in neutral: opponent discards 1 from their row"}
  snap_down: {like: conduct, count: 1, position: neutral, ability: "on play: your next card scores +1"}
  set_up: {like: conduct, count: 1, ability: "on play: discard 1 from your row, your next scoring card scores +2"}
  regroup: {like: conduct, count: 2, ability: "on play, if not ahead, discard 1: draw 2"}
  late_surge: {like: end_of_period, count: 2, ability: "on play, if in period 3 and behind: score 1"}
