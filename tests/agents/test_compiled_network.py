"""The compiled forward pass is NumPy's, in every shape that takes a path of its own."""

import itertools

import numpy as np
import pytest

from matclash_agents.bots.compiled.playing import CompiledNetwork
from matclash_agents.bots.network import Network, masked_weights

ROWS, ACTIONS = 150, 21


def random_network(widths, rng):
    def layer(inputs, outputs):
        weight = rng.standard_normal((outputs, inputs), np.float32) / np.float32(inputs**0.5)
        return weight, rng.standard_normal(outputs, np.float32)

    trunk = [layer(*sides) for sides in itertools.pairwise(widths)]
    return Network(trunk, [layer(widths[-1], ACTIONS)], [layer(widths[-1], 1)])


@pytest.mark.parametrize("widths", [(151, 64, 64), (800, 192, 128), (321, 400, 70), (2500, 30), (700,)])
def test_it_gives_numpys_odds_and_values(widths):
    rng = np.random.default_rng(0)
    network = random_network(widths, rng)
    # From an empty row up to a whole chunk of full ones.
    in_use = rng.random((ROWS, widths[0])) < np.linspace(0, 1, ROWS)[:, None] * ROWS / 60
    observations = rng.standard_normal(in_use.shape, np.float32) * in_use
    masks = (rng.random((ROWS, ACTIONS)) < rng.random((ROWS, 1))).astype(np.int8)
    compiled = CompiledNetwork([*network.trunk, *network.policy, *network.value])
    weights, values = compiled.weights_and_values(observations, masks)
    logits, expected = network.outputs(observations)
    np.testing.assert_allclose(weights, masked_weights(logits, masks), atol=1e-4)
    np.testing.assert_allclose(values, expected, atol=1e-4)
    alone = compiled.weights_and_values(observations[70:71], masks[70:71])
    assert np.array_equal(alone[0], weights[70:71])
    assert alone[1] == values[70]
