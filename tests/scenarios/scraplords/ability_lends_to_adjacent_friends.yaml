# Not to itself, across a corner, or to an enemy.
game: scraplords
config: junkyard_gangs
setup:
  first: 0
  board: [{d3: shield_bearer, c3: axle_runner, e2: pipe_bruiser}, {d4: boiler_hulk}]
  hands: [[], []]
  decks: [[], []]
moves: []
expect:
  board: {d3: {defense: 4}, c3: {defense: 6}, e2: {defense: 5}, d4: {defense: 6}}
