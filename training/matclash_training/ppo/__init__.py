"""The PPO learner, its network and its self-play."""
