# It came back when it was played, so the stop finds nothing to return.
game: folkstyle
config:
  cards:
    trick: {like: takedown, count: 2, ability: "on play: return to hand; on being stopped: return to hand"}
setup:
  first: 0
  hands: [[trick], [defense]]
moves: [trick, end_turn, defense]
expect:
  hand: [trick]
  score: [0, 0]
