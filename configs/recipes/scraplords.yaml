# The first stage of checkpoints/scraplords-v0.safetensors, with seed 0.
steps: 330_000_000
games: 2048
rollout: 96
minibatch: 16384
focus: 1
soap_block: 4096
warm_up: 0
epochs: 1
optimizer: soap
learning_rate: [3e-3, 1e-5]
entropy: [0.02, 0.003]
anchor: 0
anchor_rate: 0.05
average: 0
lead_reward: [1, 0]
gamma: 1
gae_lambda: 0.93
bootstrap: both
trunk: [192, 128, 128]
evaluate_every: 20_000_000
evaluation_games: 1000
snapshot_every: 20_000_000
threads: 1
