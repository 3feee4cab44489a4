# For `train --decks`. A dozen decks share the games, and four share each minibatch, so both are large.
steps: 40_000_000
games: 6144
minibatch: 8192
learning_rate: [3e-3, 0]
entropy: [0.02, 0.005]
trunk: [128, 128]
