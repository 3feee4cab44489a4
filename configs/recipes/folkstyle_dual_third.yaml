# Made checkpoints/folkstyle_dual-v0.safetensors, with seed 0 and --start-from the run of
# folkstyle_dual_second.yaml.
steps: 260_000_000
games: 2048
rollout: 128
minibatch: 32768
soap_block: 256
epochs: 1
focus: 0.5
learning_rate: [1.5e-3, 1e-5]
warm_up: 50
entropy: [0.02, 0.006, 0.001]
barrier: [0.002, 0.0001]
start_entropy: 0
anchor: 0.1
anchor_rate: 0.03
average: 0.1
lead_reward: 0
gamma: 1
gae_lambda: 0.8
trunk: [192, 192]
evaluate_every: 260_000_000
snapshot_every: 0
threads: 1
