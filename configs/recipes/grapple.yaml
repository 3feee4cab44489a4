# Made checkpoints/grapple-v0.safetensors, with seed 0.
steps: 80_000_000
games: 4096
rollout: 48
minibatch: 8192
focus: 1
soap_block: 4096
warm_up: 0
epochs: 1
optimizer: soap
learning_rate: [4e-3, 1e-5]
entropy: [0.04, 0.004]
anchor: 0
anchor_rate: 0.05
average: 0
lead_reward: [0.5, 0]
gamma: 1
gae_lambda: 0.9
bootstrap: both
trunk: [128, 128]
evaluate_every: 10_000_000
evaluation_games: 2000
threads: 1
