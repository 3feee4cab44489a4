"""One training run: its plan, its folder, and the loop that evaluates, logs and saves."""
