"""Self-play PPO, best responses to any bot, and a VecEnv for Stable-Baselines3.

The names in `__all__` are the public interface. Submodules are private, but for `sweep.sweep`.
"""

from matclash_training.exploiter import exploit
from matclash_training.runs.trainer import train
from matclash_training.vec_env import make_vec_env

__all__ = ["exploit", "make_vec_env", "train"]
