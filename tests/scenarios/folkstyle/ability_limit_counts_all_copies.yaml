# The second stop returns nothing.
game: folkstyle
config:
  cards:
    trick: {like: takedown, count: 2, ability: "on being stopped, once a bout: return to hand"}
setup:
  first: 0
  hands: [[trick, trick], [defense, defense]]
moves: [trick, end_turn, defense, end_turn, trick, end_turn, defense]
expect:
  hand: [trick]
  played: [[trick], [defense, defense]]
