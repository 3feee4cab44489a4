# The second stage of checkpoints/general/scuffle-v0.safetensors, with --decks random --seed 1 and
# --start-from the run of general_scuffle.yaml.
steps: 100_000_000
games: 4608
rollout: 64
minibatch: 16384
soap_block: 256
epochs: 1
focus: 1
learning_rate: [1.5e-3, 1e-5]
warm_up: 0
entropy: [0.007, 0.001]
start_entropy: 0
anchor: 0
lead_reward: 0
gamma: 1
gae_lambda: 0.7
evaluate_every: 20_000_000
snapshot_every: 20_000_000
threads: 1
