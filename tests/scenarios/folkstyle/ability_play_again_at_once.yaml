# The defender gets no follow-up, and nothing is saved up.
game: folkstyle
config:
  cards:
    trick: {like: takedown, count: 2, ability: "on being stopped: play again at once"}
setup:
  first: 0
  hands: [[trick, takedown], [defense, momentum]]
moves: [trick, end_turn, defense]
expect:
  phase: turn
  to_move: 0
  takes_turn: [false, false]
