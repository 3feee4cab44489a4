# The first stage of checkpoints/general/grapple-v0.safetensors, with --decks random --start-from ppo.
steps: 40_000_000
games: 6144
rollout: 48
minibatch: 8192
soap_block: 256
epochs: 1
focus: 1
learning_rate: [2e-3, 1e-5]
warm_up: 0
entropy: [0.02, 0.004]
start_entropy: 0
anchor: 0
lead_reward: [0.3, 0]
gamma: 1
gae_lambda: 0.8
evaluate_every: 10_000_000
snapshot_every: 20_000_000
threads: 1
