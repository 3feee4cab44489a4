"""Self-play PPO. `learner.py` is the loop; `autograd.py` and `cpu/` are two ways to do its arithmetic."""
