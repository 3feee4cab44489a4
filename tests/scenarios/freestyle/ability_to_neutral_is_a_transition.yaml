# In freestyle, a return to neutral by an ability completes a transition.
game: freestyle
config:
  cards:
    trick: {like: takedown, ability: "on scoring: go to neutral"}
setup:
  first: 0
  hands: [[trick, momentum], []]
moves: [trick, momentum]
expect:
  top: null
  transitions: 1
