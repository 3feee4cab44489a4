# The first stage of checkpoints/scuffle-v0.safetensors, with seed 0.
steps: 400_000_000
games: 4096
rollout: 64
minibatch: 8192
focus: 1
soap_block: 4096
warm_up: 0
epochs: 1
optimizer: soap
learning_rate: [4e-3, 1e-5]
entropy: [0.02, 0.002]
anchor: 0
anchor_rate: 0.05
average: 0
lead_reward: [0.7, 0]
gamma: 1
gae_lambda: 0.9
bootstrap: both
trunk: [192, 128]
evaluate_every: 20_000_000
symmetric: yes
evaluation_games: 4000
snapshot_every: 20_000_000
threads: 1
