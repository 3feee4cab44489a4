# Chance picks, so nobody is asked, and the card lies face up.
game: folkstyle
config:
  cards:
    trick: {like: takedown, count: 2, ability: "on play: opponent discards 1 at random"}
setup:
  first: 0
  hands: [[trick], [escape, escape]]
moves: [trick]
expect:
  phase: follow_up
  to_move: 0
  hand_sizes: [0, 1]
  discarded: [[], [escape]]
