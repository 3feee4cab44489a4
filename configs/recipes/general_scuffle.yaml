# The first stage of checkpoints/general/scuffle-v0.safetensors, with --decks random --start-from ppo.
steps: 60_000_000
games: 3072
rollout: 64
minibatch: 8192
soap_block: 256
epochs: 1
focus: 1
learning_rate: [2e-3, 1e-5]
warm_up: 0
entropy: [0.012, 0.002]
start_entropy: 0
anchor: 0
lead_reward: [0.5, 0]
gamma: 1
gae_lambda: 0.8
evaluate_every: 10_000_000
snapshot_every: 20_000_000
threads: 1
