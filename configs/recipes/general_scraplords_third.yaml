# Made checkpoints/general/scraplords-v0.safetensors, with --decks random --seed 2 and --start-from the run of
# general_scraplords_second.yaml.
steps: 240_000_000
games: 1800
rollout: 96
minibatch: 16384
epochs: 1
learning_rate: [1.2e-3, 1e-5]
entropy: [0.03, 0.003]
start_entropy: 0.3
anchor: 0
lead_reward: 0
gamma: 1
gae_lambda: 0.8
evaluate_every: 50_000_000
snapshot_every: 20_000_000
threads: 1
