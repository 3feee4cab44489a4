# Momentum lets the takedown stand, and stays on the mat itself.
game: folkstyle
config:
  cards:
    trick: {like: takedown, count: 2, ability: "on scoring: return to hand"}
setup:
  first: 0
  hands: [[trick, momentum], []]
moves: [trick, momentum]
expect:
  hand: [trick]
  played: [[momentum], []]
