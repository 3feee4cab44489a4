# For freestyle's `small` config, which `auto` finds to be a tiny game.
steps: 5_000_000
snapshot_every: 0
threads: 1
