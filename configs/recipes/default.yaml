# Every training setting. Another recipe changes only what it names.
# Where [first, last] is allowed, the value moves in a straight line over the run; one number holds it still,
# and [first, middle, last] bends the line halfway.
# `auto` suits the run's steps and the size of the game: docs/training.md has the values.

steps: 20_000_000          # decisions of either seat, rounded up to a whole rollout
games: auto                # played side by side
rollout: auto              # steps of each game between updates
minibatch: auto            # about this many decisions to a gradient step: a rollout is cut into equal parts
epochs: auto
focus: auto                # learn from about this share of each minibatch, drawn by how much each has to teach
optimizer: soap            # or adam, which costs less time a step and learns less from it
soap_block: auto           # SOAP takes a longer side of a matrix in blocks of up to this, which costs less
learning_rate: auto        # [first, last]
warm_up: auto              # the learning rate climbs from 0 over this many gradient steps
entropy: auto              # [first, last]; with none, a bot in a game of hidden cards is easy to exploit
barrier: auto              # [first, last]; a log barrier, which keeps even bad moves in play, so that answers to them are learned
start_entropy: auto        # with --start-from, raise the temperature until the mean entropy is this, in nats; the run's end undoes it
anchor: auto               # [first, last]; a KL penalty toward a target network, which damps self-play's cycles
anchor_rate: auto          # how far that network moves toward the policy after each rollout
average: auto              # save the mean of the weights over about this last share of the run; 0 saves the latest
lead_reward: auto          # [first, last]; a shaped reward for each gain on the scoreboard, in training alone
gamma: auto                # [first, last]; ending at 1, the value head ends as an estimate of the result
gae_lambda: auto
bootstrap: own             # whose later values stand in for the result: the same seat's, or both seats'
clip: 0.2
value_weight: 0.5
max_grad_norm: 0.5

trunk: auto                # the widths of the layers that policy and value share, such as [128, 64]
policy_head: []            # further layers of each one's own
value_head: []
symmetric: no              # tie the weights across the game's symmetries, such as SCUFFLE!'s colours

pool_share: 0              # the share of games played against past snapshots instead of the bot itself
pool_size: 8               # how many of the latest snapshots make up that pool
snapshot_every: 5_000_000  # steps between the copies kept in snapshots/; 0 keeps none

device: auto               # the CPU; or cuda, cuda:N, mps
threads: auto              # or a number; auto is one for your own network, and else the cores
evaluate_every: auto       # steps between matches against the baselines
evaluation_games: 1000
save_seconds: 30           # a kill loses no more than this
