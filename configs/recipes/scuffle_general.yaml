# Made checkpoints/general/scuffle-v0.safetensors, with --decks random --start-from ppo and seed 0.
steps: 40_000_000
games: 3072
rollout: 64
minibatch: 8192
epochs: 1
optimizer: soap
learning_rate: [1.5e-3, 2e-5]
entropy: [0.008, 0.002]
anchor: 0
lead_reward: [0.7, 0.1]
gae_lambda: 0.9
evaluate_every: 5_000_000
evaluation_games: 1000
snapshot_every: 0
threads: 1
gamma: 1
bootstrap: both
trunk: [128, 64]
anchor_rate: 0.05
