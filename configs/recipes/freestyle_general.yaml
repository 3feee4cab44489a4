# Made checkpoints/general/freestyle-v0.safetensors, with --decks random --start-from ppo and seed 0.
steps: 40_000_000
games: 6144
rollout: 32
minibatch: 8192
epochs: 1
optimizer: soap
learning_rate: [2e-3, 2e-5]
entropy: [0.02, 0.005]
anchor: 0.02
evaluate_every: 4_000_000
evaluation_games: 2000
snapshot_every: 0
threads: 1
lead_reward: 0
gamma: 1
gae_lambda: 0.9
bootstrap: both
trunk: [128, 64]
anchor_rate: 0.05
