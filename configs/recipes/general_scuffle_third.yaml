# The third stage of checkpoints/general/scuffle-v0.safetensors, with --decks random --seed 2 and
# --start-from the run of general_scuffle_second.yaml.
steps: 35_000_000
games: 4608
rollout: 64
minibatch: 16384
soap_block: 256
epochs: 1
focus: 0.5
learning_rate: [1e-3, 1e-5]
warm_up: 0
entropy: [0.006, 0.001]
start_entropy: 0
anchor: 0
lead_reward: 0
gamma: 1
gae_lambda: 0.7
evaluate_every: 50_000_000
snapshot_every: 20_000_000
threads: 1
