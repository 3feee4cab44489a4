# The last stage of checkpoints/general/folkstyle-v0.safetensors, with --decks random --seed 5 and
# --start-from the run of general_folkstyle_third.yaml.
steps: 500_000_000
games: 6144
rollout: 40
minibatch: 16384
epochs: 1
focus: 0.5
learning_rate: [1.2e-3, 1e-5]
warm_up: 0
entropy: [0.025, 0.003]
barrier: [0.003, 0.0002]
start_entropy: 0
anchor: 0
lead_reward: 0
gamma: 1
gae_lambda: 0.8
evaluate_every: 500_000_000
snapshot_every: 100_000_000
threads: 1
