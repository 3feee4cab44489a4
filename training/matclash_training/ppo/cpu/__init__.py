"""PPO's arithmetic, compiled for a CPU."""
