# The first stage of checkpoints/folkstyle-v0.safetensors, with seed 0.
steps: 200_000_000
games: 2048
rollout: 32
minibatch: 4096
focus: 1
soap_block: 4096
warm_up: 0
epochs: 1
optimizer: adam
learning_rate: [2e-3, 1e-5]
entropy: [0.06, 0.006]
anchor: 0.05
anchor_rate: 0.05
average: 0
lead_reward: 0
gamma: 1
gae_lambda: 0.9
bootstrap: both
trunk: [192, 192]
evaluate_every: 20_000_000
snapshot_every: 20_000_000
evaluation_games: 4000
threads: 1
