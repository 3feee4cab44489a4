# An ability's points count toward an early technical fall.
game: folkstyle
config:
  cards:
    trick: {like: takedown, ability: "on scoring: score 9, score 3"}
  rules: {tech_fall_ends_bout: true}
setup:
  first: 0
  hands: [[trick], []]
moves: [trick, end_turn, pass]
expect:
  result: {winner: 0, how: tech_fall}
