# Every training setting. Another recipe changes only what it names.
# Where [first, last] is shown, the value moves in a straight line over the run; one number holds it still.

steps: 20_000_000          # decisions of either seat, rounded up to a whole rollout
games: 2048                # played side by side
rollout: 32                # steps of each game between updates
minibatch: 4096            # decisions to a gradient step; an epoch leaves out what does not fill one
epochs: 1
optimizer: adam            # or soap, which costs more time a step and learns more from it
learning_rate: [4e-3, 1e-4]
entropy: [0.03, 0.01]      # with none, a bot in a game of hidden cards is easy to exploit
anchor: [0, 0]             # a pull toward a slow copy of the policy, which damps self-play's cycles
anchor_rate: 0.05          # how far that copy moves toward the policy after each rollout
lead_reward: [0, 0]        # a shaped reward for each gain on the scoreboard; never used in evaluation
gamma: 1
gae_lambda: 0.9
bootstrap: both
clip: 0.2
value_weight: 0.5
max_grad_norm: 0.5

trunk: [128, 64]           # the widths of the layers that policy and value share
policy_head: []            # further layers of each one's own
value_head: []
symmetric: no              # tie the weights across the game's symmetries, such as SCUFFLE!'s colours

pool_share: 0              # the share of games played against past snapshots instead of the bot itself
pool_size: 8               # how many of the latest snapshots make up that pool
snapshot_every: 5_000_000  # steps between the copies kept in snapshots/; 0 keeps none

device: auto               # a GPU if there is one; or cpu, cuda, cuda:N, mps
threads: auto              # or a number; use 1 beside other work
evaluate_every: 2_000_000  # steps between matches against the baselines
evaluation_games: 1000
save_seconds: 30           # a kill loses no more than this
