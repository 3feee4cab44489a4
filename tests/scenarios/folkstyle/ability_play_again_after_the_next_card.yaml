# This card has its follow-up; the next one brings a turn.
game: folkstyle
config:
  cards:
    trick: {like: takedown, count: 2, ability: "on play: play again after your next card"}
setup:
  first: 0
  hands: [[trick, near_fall_2], []]
moves: [trick, end_turn, pass, near_fall_2]
expect:
  phase: turn
  to_move: 0
  plays_again: [false, false]
