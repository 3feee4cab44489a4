# When both must discard, the player who made the move begins, whatever the order on the card.
game: scuffle
config:
  cards:
    blue: {ability: "on play: opponent discards 1, discard 1"}
setup:
  dealer: 0
  position: neutral
  hands: [[blue, green, green, green, green, green, green], [yellow, yellow]]
moves: [blue, discard_green]
expect:
  phase: discard
  to_move: 1
  to_discard: [0, 1]
  hand_sizes: [6, 2]
