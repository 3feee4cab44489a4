"""The built-in network's forward pass, compiled for a CPU. Training adds the backward pass."""
