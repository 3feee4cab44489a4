# Made checkpoints/scraplords-v0.safetensors, with seed 0 and --start-from the run of scraplords_second.yaml.
steps: 160_000_000
games: 1024
rollout: 192
minibatch: 16384
soap_block: 256
epochs: 1
focus: 0.5
learning_rate: [1e-3, 1e-5]
warm_up: 50
entropy: [0.02, 0.008, 0.002]
barrier: [0.002, 0.0002]
start_entropy: 0
anchor: 0
average: 0.1
lead_reward: 0
gamma: 1
gae_lambda: 0.92
trunk: [192, 128, 128]
evaluate_every: 160_000_000
snapshot_every: 0
threads: 1
