cards:
  rivet_rat: {defense: 1}
  nail_gunner: {defense: 1}
  tin_scout: {defense: 1}
  spring_jack: {defense: 1}
  axle_runner: {defense: 1}
  pipe_bruiser: {defense: 1}
  boiler_hulk: {defense: 1}
  crane_queen: {defense: 1}
