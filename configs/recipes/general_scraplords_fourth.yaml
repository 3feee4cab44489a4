# The fourth stage of checkpoints/general/scraplords-v0.safetensors, with --decks random --seed 5 and
# --start-from the run of general_scraplords_third.yaml, whose rare words were first muted as a fresh
# network's are.
steps: 260_000_000
games: 1800
rollout: 96
minibatch: 16384
soap_block: 256
epochs: 1
focus: 0.5
learning_rate: [1.2e-3, 1e-5]
warm_up: 0
entropy: [0.025, 0.003]
barrier: [0.004, 0.0003]
start_entropy: 0.3
anchor: 0
lead_reward: 0
gamma: 1
gae_lambda: 0.9
evaluate_every: 1_000_000_000
evaluation_games: 2
snapshot_every: 10_000_000
threads: 1
