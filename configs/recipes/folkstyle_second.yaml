# The second stage of checkpoints/folkstyle-v0.safetensors, with seed 0 and --start-from the run of folkstyle.yaml.
steps: 120_000_000
games: 4096
rollout: 32
minibatch: 16384
epochs: 1
focus: 0.5
learning_rate: [1.5e-3, 1e-5]
warm_up: 50
entropy: [0.02, 0.006, 0.002]
barrier: [0.002, 0.0002]
start_entropy: 0
anchor: 0.1
anchor_rate: 0.03
average: 0.1
lead_reward: 0
gamma: 1
gae_lambda: 0.7
trunk: [192, 192]
evaluate_every: 120_000_000
snapshot_every: 0
threads: 1
