# The second stage of checkpoints/folkstyle_dual-v0.safetensors, with seed 0 and --start-from the run of
# folkstyle_dual.yaml.
steps: 160_000_000
games: 4096
rollout: 64
minibatch: 16384
focus: 1
soap_block: 4096
warm_up: 0
epochs: 1
anchor: 0
anchor_rate: 0.05
average: 0
trunk: [192, 192]
learning_rate: [2e-3, 1e-5]
entropy: [0.012, 0.001]
start_entropy: 0
lead_reward: 0
gamma: 1
gae_lambda: 0.7
evaluate_every: 20_000_000
snapshot_every: 20_000_000
threads: 1
