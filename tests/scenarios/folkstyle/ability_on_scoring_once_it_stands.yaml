# It stands at the pass. The ability's points do not set it off again.
game: folkstyle
config:
  cards:
    trick: {like: takedown, ability: "on scoring: score 2"}
setup:
  first: 0
  hands: [[trick], []]
moves: [trick, end_turn, pass]
expect:
  score: [5, 0]
