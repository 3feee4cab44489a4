steps: 90_000_000
games: 1800
rollout: 96
minibatch: 16384
epochs: 1
focus: 0.5
learning_rate: [8e-4, 1e-5]
entropy: [0.015, 0.002]
start_entropy: 0
anchor: 0
lead_reward: 0
gamma: 1
gae_lambda: 0.88
evaluate_every: 90_000_000
snapshot_every: 20_000_000
threads: 1
