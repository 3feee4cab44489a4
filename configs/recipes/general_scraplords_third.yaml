# The third stage of checkpoints/general/scraplords-v0.safetensors, with --decks random --seed 4. Between
# general_scraplords_second.yaml and this came 83 million steps with a learning_rate near 1e-3, an entropy
# near 0.02 and a gae_lambda of 0.8, from a start_entropy of 0.3.
steps: 90_000_000
games: 1800
rollout: 96
minibatch: 16384
soap_block: 256
epochs: 1
focus: 0.5
learning_rate: [8e-4, 1e-5]
warm_up: 0
entropy: [0.015, 0.002]
start_entropy: 0
anchor: 0
lead_reward: 0
gamma: 1
gae_lambda: 0.88
evaluate_every: 90_000_000
snapshot_every: 20_000_000
threads: 1
