"""What tests of sweeps share."""

import safetensors.numpy

GAME = "folkstyle"
TINY = {"games": 32, "rollout": 16, "minibatch": 128, "trunk": [16], "evaluation_games": 20, "device": "cpu"}


def weights(checkpoint):
    return {name: tensor.tolist() for name, tensor in safetensors.numpy.load_file(checkpoint).items()}


def timeless(result):
    """A sweep's result with its bots' weights, less its speeds and paths."""
    runs = [run | {"steps_per_second": 0, "checkpoint": weights(run["checkpoint"])} for run in result["runs"]]
    return result | {"runs": runs, "checkpoint": "", "results": "", "table": "", "curves": ""}
