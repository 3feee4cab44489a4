# Made checkpoints/freestyle_dual-v0.safetensors, with seed 0.
steps: 200_000_000
games: 4096
rollout: 48
minibatch: 8192
focus: 1
soap_block: 4096
warm_up: 0
epochs: 1
optimizer: soap
learning_rate: [3e-3, 1e-5]
entropy: [0.03, 0.001]
anchor: 0
anchor_rate: 0.05
average: 0
lead_reward: [1, 0]
gamma: 1
gae_lambda: 0.85
bootstrap: both
trunk: [160, 160]
evaluate_every: 20_000_000
pool_share: 0.4
pool_size: 40
snapshot_every: 5_000_000
evaluation_games: 4000
threads: 1
