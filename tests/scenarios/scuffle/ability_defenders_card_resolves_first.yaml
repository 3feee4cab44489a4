# The defence's point puts the attacker behind, in time for the attack's own ability.
game: scuffle
config:
  cards:
    takedown: {ability: "on being stopped, if behind: score 3"}
    yellow: {ability: "on play: score 1"}
setup:
  dealer: 0
  position: neutral
  hands: [[takedown_blue_yellow], [yellow]]
  rows: [[blue], []]
moves: [takedown_blue_yellow, defend_yellow]
expect:
  score: [3, 1]
