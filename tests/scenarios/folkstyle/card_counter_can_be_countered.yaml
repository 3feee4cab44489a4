# An answer that has answers of its own stays open in turn.
game: folkstyle
config:
  cards:
    scramble: {answered_by: [defense]}
setup:
  first: 0
  hands: [[takedown, defense], [scramble]]
moves: [takedown, end_turn, scramble, end_turn, defense]
expect:
  score: [0, 0]
  top: 0
