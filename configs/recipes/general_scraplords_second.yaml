# The second stage of checkpoints/general/scraplords-v0.safetensors, with --decks random --seed 1 and
# --start-from the run of general_scraplords.yaml.
steps: 170_000_000
games: 1536
rollout: 96
minibatch: 16384
soap_block: 256
epochs: 1
focus: 1
learning_rate: [1e-3, 1e-5]
warm_up: 0
entropy: [0.04, 0.004]
start_entropy: 0.35
anchor: 0
lead_reward: 0
gamma: 1
gae_lambda: 0.8
evaluate_every: 20_000_000
snapshot_every: 20_000_000
threads: 1
