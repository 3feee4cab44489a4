# The stopped card's ability comes before the answer's.
game: folkstyle
config:
  cards:
    trick: {like: takedown, ability: "on being stopped: score 2"}
    block: {like: defense, ability: "on play: opponent loses 1"}
setup:
  first: 0
  hands: [[trick], [block]]
moves: [trick, end_turn, block]
expect:
  score: [1, 0]
