# The open card's ability comes before the Comeback that lets it stand.
game: folkstyle
config:
  cards:
    trick: {like: takedown, ability: "on scoring: score 2"}
setup:
  first: 0
  hands: [[trick], [comeback]]
moves: [trick, end_turn, comeback]
expect:
  score: [5, 5]
