decks:
  - {rivet_rat: 3, tin_scout: 3, pipe_bruiser: 3, crane_queen: 3, bolts: 4, patch: 3, crusher: 1}
  - {rivet_rat: 3, tin_scout: 3, pipe_bruiser: 3, crane_queen: 3, bolts: 4, patch: 3, crusher: 1}
