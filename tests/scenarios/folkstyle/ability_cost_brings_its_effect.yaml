# Then the follow-up comes.
game: folkstyle
config:
  cards:
    trick: {like: takedown, count: 2, ability: "on play, discard 1: draw 2"}
setup:
  first: 0
  hands: [[trick, escape], []]
  draws: [pin, wild]
moves: [trick, discard_escape]
expect:
  phase: follow_up
  hand: [pin, wild]
