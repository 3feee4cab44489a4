# Level at 2-2, the Takedown is the biggest move: an ability's points are none.
game: freestyle
config:
  cards:
    trick: {like: push_out, ability: "on play: score 1"}
setup:
  first: 0
  hands: [[takedown], [trick]]
moves: [takedown, end_turn, pass, pass, trick, end_turn, pass, pass]
expect:
  score: [2, 2]
  result: {winner: 0, how: decision}
