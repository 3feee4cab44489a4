# The first stage of checkpoints/folkstyle_dual-v0.safetensors, with seed 0.
steps: 60_000_000
games: 2048
rollout: 32
minibatch: 2048
focus: 1
soap_block: 4096
warm_up: 0
epochs: 1
optimizer: adam
learning_rate: [2e-3, 2e-5]
entropy: [0.06, 0.02]
anchor: 0
anchor_rate: 0.05
average: 0
lead_reward: [1, 0]
gamma: 1
gae_lambda: 0.9
bootstrap: both
trunk: [192, 192]
evaluate_every: 10_000_000
threads: 1
