"""Bots as users write them, good and bad."""

import numpy as np


class _Bot:
    def __init__(self, answer):
        self._answer = answer

    def probabilities(self, observation, action_mask):
        return self._answer(action_mask)


def _factory(answer):
    return lambda game, config, seed: _Bot(answer)


def chatty(game, config, seed):
    print(f"loading for {game} with {sorted(config)} and seed {seed}")
    return _Bot(lambda mask: mask)


first_legal = _factory(lambda mask: np.eye(mask.shape[1])[mask.argmax(axis=1)])
ignores_masks = _factory(np.ones_like)
raises = _factory(lambda mask: 1 / 0)
wrong_shape = _factory(lambda mask: mask[0])
not_finite = _factory(lambda mask: mask * np.nan)
silent = _factory(np.zeros_like)


class FirstLegal:
    """The agent that plays as `first_legal` does."""

    def __init__(self, game, config, seed):
        pass

    def choose(self, seat):
        return seat.legal[0]


class Rambling(FirstLegal):
    def choose(self, seat):
        return "I would pin him"
