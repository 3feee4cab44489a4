# The stopped card comes back face up, and the limit is spent.
game: folkstyle
config:
  cards:
    trick: {like: takedown, count: 2, ability: "on being stopped, once a bout: return to hand"}
setup:
  first: 0
  hands: [[trick], [defense, defense]]
moves: [trick, end_turn, defense]
expect:
  hand: [trick]
  shown: [[trick], []]
  played: [[], [defense]]
  score: [0, 0]
