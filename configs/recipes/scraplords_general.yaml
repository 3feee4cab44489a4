# Made checkpoints/general/scraplords-v0.safetensors, with --decks random --start-from ppo and seed 0.
steps: 30_000_000
games: 1536
rollout: 96
minibatch: 12288
epochs: 1
optimizer: soap
learning_rate: [1.5e-3, 2e-5]
entropy: [0.02, 0.004]
anchor: 0
lead_reward: [1, 0.2]
gae_lambda: 0.93
evaluate_every: 5_000_000
evaluation_games: 200
snapshot_every: 0
threads: 1
gamma: 1
bootstrap: both
trunk: [128, 64]
anchor_rate: 0.05
