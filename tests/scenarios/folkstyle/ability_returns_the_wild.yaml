# The card that was laid down is the one that comes back.
game: folkstyle
config:
  cards:
    takedown: {ability: "on being stopped: return to hand"}
setup:
  first: 0
  hands: [[wild], [defense]]
moves: [wild_as_takedown, end_turn, defense]
expect:
  hand: [wild]
  played: [[], [defense]]
