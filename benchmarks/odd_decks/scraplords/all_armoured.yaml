cards:
  rivet_rat: {defense: 9}
  nail_gunner: {defense: 9}
  tin_scout: {defense: 9}
  spring_jack: {defense: 9}
  axle_runner: {defense: 9}
  pipe_bruiser: {defense: 9}
  boiler_hulk: {defense: 9}
  crane_queen: {defense: 9}
