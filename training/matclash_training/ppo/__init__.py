"""Self-play PPO. `loop.py` is the loop, which `learner.py` runs on one deck and `general.py` on many.

`autograd.py` and `cpu/` are two ways to do its arithmetic.
"""
