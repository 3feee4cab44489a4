"""The random generator inside each state (SplitMix64), so that a seed means one game for good."""

from typing import Any

import numpy as np

from matclash_env.core.state import Array, Record
from matclash_env.jit.compiling import rule

_GOLDEN_GAMMA = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MULTIPLIER = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MULTIPLIER = np.uint64(0x94D049BB133111EB)
_NEXT_GAME = np.uint64(0xD1B54A32D192ED03)
REDEAL_STREAM = 2**32


@rule
def mix(bits: Any) -> Any:
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST_MULTIPLIER
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND_MULTIPLIER
    return bits ^ (bits >> np.uint64(31))


@rule
def start_stream(s: Record, stream: int) -> None:
    """Restart the generator from the game's seed. Each stream is independent of how play went."""
    s.rng[0] = mix(mix(s.seed + _GOLDEN_GAMMA) + np.uint64(stream))


def reseed(states: Array, seeds: Array) -> None:
    """`start_stream` for an array of states, on a stream that no deal uses."""
    states["seed"] = seeds
    states["rng"][:, 0] = mix(mix(seeds + _GOLDEN_GAMMA) + np.uint64(REDEAL_STREAM + 1))


@rule
def next_seed(seed: Any) -> Any:
    """The seed of the game that follows this one in an env or in a batch's row."""
    return mix(seed + _NEXT_GAME)


@rule
def next_below(stream: np.uint64, limit: int) -> tuple[np.uint64, int]:
    """`below` for a generator that is held in a variable. Returns the generator too."""
    stream += _GOLDEN_GAMMA
    return stream, int(np.int64(((mix(stream) >> np.uint64(32)) * np.uint64(limit)) >> np.uint64(32)))


@rule
def below(rng: Array, limit: int) -> int:
    """A uniform integer from 0 up to, but not including, `limit`."""
    rng[0], drawn = next_below(rng[0], limit)
    return drawn


@rule
def coin(rng: Array) -> int:
    return below(rng, 2)
