# The second stage of checkpoints/general/folkstyle-v0.safetensors, with --decks random --seed 3 and
# --start-from the run of general_folkstyle.yaml, after 9 million more steps with a learning_rate of 1.5e-3.
steps: 25_000_000
games: 6144
rollout: 40
minibatch: 16384
epochs: 1
focus: 0.5
learning_rate: [1e-3, 1e-5]
warm_up: 0
entropy: [0.01, 0.004]
start_entropy: 0
anchor: 0
lead_reward: 0
gamma: 1
gae_lambda: 0.8
evaluate_every: 50_000_000
snapshot_every: 20_000_000
threads: 1
