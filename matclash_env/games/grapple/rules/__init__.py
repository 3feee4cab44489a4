"""The compiled rules: the state, legal moves, what they do, and the observation."""
