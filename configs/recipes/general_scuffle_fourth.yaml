# The fourth stage of checkpoints/general/scuffle-v0.safetensors, with --decks random --seed 3 and
# --start-from the run of general_scuffle_third.yaml.
steps: 140_000_000
games: 3072
rollout: 64
minibatch: 16384
soap_block: 256
epochs: 1
focus: 0.5
learning_rate: [1.2e-3, 1e-5]
warm_up: 0
entropy: [0.012, 0.001]
barrier: [0.002, 0.0002]
start_entropy: 0
anchor: 0
lead_reward: 0
gamma: 1
gae_lambda: 0.8
evaluate_every: 140_000_000
snapshot_every: 20_000_000
threads: 1
