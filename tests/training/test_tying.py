import numpy as np
import pytest

import matclash_env
from matclash_agents.bots.checkpoint import read_checkpoint
from matclash_env.core.symmetry import UNMATCHED
from matclash_env.errors import InputError
from matclash_env.registry import load_game
from matclash_training import train

TINY = {"games": 32, "rollout": 16, "minibatch": 128, "evaluation_games": 2, "threads": 1, "symmetric": True}


def moved(rows, places):
    result = np.zeros_like(rows)
    result[:, places[places != UNMATCHED]] = rows[:, places != UNMATCHED]
    return result


@pytest.mark.parametrize(
    "shape", [{"trunk": [20, 19]}, {"trunk": [18], "policy_head": [21], "value_head": [9]}]
)
def test_a_trained_networks_weights_treat_the_colours_alike(tmp_path, shape):
    game = load_game("scuffle")
    result = train("scuffle", 2048, tmp_path, recipe=TINY | shape)
    network = read_checkpoint(result["checkpoint"], game).network
    seen = matclash_env.make_batch("scuffle", 64).reset().observation

    def without_biases(layers, signal):
        for weight, _ in layers[:-1]:
            signal = np.maximum(signal @ weight.T, 0)
        return signal @ layers[-1][0].T

    same, *others = game.symmetries()
    seen = moved(seen, same.entries)
    logits, values = (without_biases(network.trunk + head, seen) for head in (network.policy, network.value))
    for entries, actions in others:
        recoloured = moved(seen, entries)
        found = moved(without_biases(network.trunk + network.policy, recoloured), same.actions)
        assert found == pytest.approx(moved(logits, actions), abs=1e-5)
        assert found != pytest.approx(moved(logits, same.actions), abs=1e-5)
        assert without_biases(network.trunk + network.value, recoloured) == pytest.approx(values, abs=1e-5)


def test_a_game_with_no_symmetries_refuses_the_setting(tmp_path):
    with pytest.raises(InputError, match="symmetric: folkstyle"):
        train("folkstyle", 512, tmp_path / "run", recipe=TINY)
    assert not (tmp_path / "run").exists()
