# A dual's next bout has every use again.
game: folkstyle_dual
config:
  cards:
    trick: {like: takedown, count: 2, ability: "on play, twice a bout: score 1"}
setup:
  first: 0
  hands: [[trick], []]
moves: [trick, end_turn, pass, pass]
expect:
  team_score: [3, 0]
  limits: [{card: trick, ability: "on play, twice a bout: score 1", left: [2, 2]}]
