# No score goes below 0, when a card is undone either.
game: folkstyle
config:
  cards:
    trick: {like: takedown, ability: "on play: lose 2, opponent loses 4"}
setup:
  first: 0
  hands: [[trick], [defense]]
moves: [trick, end_turn, defense]
expect:
  score: [0, 0]
