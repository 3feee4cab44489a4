# Gained on the opponent's turn, it follows the next card.
game: folkstyle
config:
  cards:
    trick: {like: takedown, ability: "on being stopped: play again"}
setup:
  first: 0
  hands: [[trick, takedown], [defense]]
moves: [trick, end_turn, defense, end_turn, takedown]
expect:
  phase: turn
  to_move: 0
  plays_again: [false, false]
