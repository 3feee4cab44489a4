# The first stage of checkpoints/general/scraplords-v0.safetensors, with --decks random --start-from ppo.
steps: 150_000_000
games: 1536
rollout: 96
minibatch: 12288
soap_block: 256
epochs: 1
focus: 1
learning_rate: [2e-3, 1e-5]
warm_up: 0
entropy: [0.012, 0.003]
start_entropy: 0
anchor: 0
lead_reward: [1, 0]
gamma: 1
gae_lambda: 0.85
evaluate_every: 10_000_000
snapshot_every: 20_000_000
threads: 1
