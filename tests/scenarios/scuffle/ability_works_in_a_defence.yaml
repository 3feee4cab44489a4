# An action card is played when it defends, too.
game: scuffle
config: gambits
setup:
  dealer: 0
  position: neutral
  to_move: 1
  hands: [[yellow_feint], [takedown_blue_yellow, green, green]]
  rows: [[], [blue]]
  draws: [green, green, green, green, green]
moves: [takedown_blue_yellow, defend_yellow_feint]
expect:
  known: [[], [green, green]]
