"""Making trained weights unsure enough to learn again.

A long run ends with a policy that nearly always makes the same move. On other cards it then never tries the
move that they call for, and neither the reward nor the entropy bonus has a gradient toward it. A short run
cannot learn to be that sure again, so the temperature is taken back as the run ends.
"""

from typing import TypeVar, cast

import numpy as np

from matclash_agents.bots.bot import normalised, sample
from matclash_agents.bots.general import GeneralNetwork
from matclash_agents.bots.network import Network, masked_weights
from matclash_env.batch import Batch
from matclash_env.core.game import Game

_SAMPLE_GAMES, _SAMPLE_STEPS = 64, 128
_TEMPERATURES = 0.9 ** -np.arange(66.0)
_LATENESS = 6
"""The power of a run's progress that its cooling follows: three quarters of it fall in the last fifth."""
_Start = TypeVar("_Start", bound=Network | GeneralNetwork)


def _temperature(game: Game, network: Network, least_entropy: float) -> float:
    """The lowest, from 1 up, that gives this mean entropy over the choices of its own games."""
    batch, rng = Batch(game, _SAMPLE_GAMES, threads=1, on_illegal="forfeit"), np.random.default_rng(0)
    out, seen = batch.reset(), []
    for _ in range(_SAMPLE_STEPS):
        logits, masks = network.outputs(out.observation)[0], out.action_mask
        is_choice = masks.sum(axis=1) > 1
        seen.append((logits[is_choice], masks[is_choice]))
        out = batch.step(sample(masked_weights(logits, masks), rng))
    logits, masks = map(np.concatenate, zip(*seen, strict=True))
    for temperature in _TEMPERATURES.tolist():
        odds = normalised(masked_weights(logits / temperature, masks))
        if -(odds * np.log(odds + 1e-30)).sum() >= least_entropy * len(odds):
            break
    return float(temperature)


def with_entropy(game: Game, start: _Start, least_entropy: float) -> tuple[_Start, float]:
    """The same preferences and values, with the other moves tried more often, and that temperature."""
    if not least_entropy:
        return start, 1
    plain = start.folded(game) if isinstance(start, GeneralNetwork) else start
    temperature = _temperature(game, plain, least_entropy)
    return cast(_Start, start.at_temperature(temperature)), temperature


def cooled(temperature: float, before: float, after: float) -> float:
    """What is left of it once a run's progress has gone from `before` to `after`. It ends at 1."""
    return float(temperature ** ((1 - min(after, 1) ** _LATENESS) / (1 - before**_LATENESS)))
