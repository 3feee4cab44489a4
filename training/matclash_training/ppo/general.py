"""PPO on many decks at once.

Each deck in play has a `Learner` of its own, which plays the general network folded for that deck. Its
gradient flows back through the fold.
"""

import contextlib
import copy
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from torch import nn

from matclash_agents.bots.general import LOGIT_WEIGHTS, Deck, GeneralNetwork, Inputs, embed, fold, spread
from matclash_agents.bots.network import Network
from matclash_env.core.features import DeckFeatures
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import InputWarning
from matclash_training.decks import RANDOM, Decks, draw_deck, draw_table
from matclash_training.ppo.learner import Learner
from matclash_training.ppo.loop import PpoLoop, training_rng
from matclash_training.ppo.optimizer import Optimizer
from matclash_training.ppo.policy import as_array
from matclash_training.ppo.temperature import with_entropy
from matclash_training.ppo.weak_decks import WeakDecks
from matclash_training.recipe import Recipe, scheduled

_DECKS_IN_PLAY, _DECKS_A_MINIBATCH = 12, 4
_DECKS_KEPT = 36
"""Each rollout plays some of these. Were it always the same few, the network would learn them by heart."""
_GAMES_A_ROW, _STEPS_A_DECK = 2, 100_000
"""A deck gives way to another after both: games must be seen to their end, and a new deck takes time."""
_MOST_STAYS = 5
"""A random deck that the network plays badly stays that long again, up to this many times in all."""
_PLAYS_ONLY = {"optimizer": "adam", "average": 0, "start_entropy": 0}
"""A deck's own learner takes no step, so it needs none of these."""
_SURVEYED = 300
_RIDGE = 0.5
_WARM_UP = 100
"""In minibatches. At the full rate, the first steps move every embedding, and undo a trained start."""
_FIRST_GAINS = {"entries": 0.1, "card_entries": 0.1, "actions": 0.001, "card_actions": 0.001, "shift": 0.01}


class _DeckInPlay:
    def __init__(
        self, game: Game, features: DeckFeatures, network: GeneralNetwork, recipe: Recipe, seed: int
    ) -> None:
        deck = network.inputs.read(features)
        self.game, self.deck = game, Deck(*map(torch.from_numpy, deck))
        self.learner = Learner(game, recipe, seed, start=fold(network.weights, deck))
        self.games, self.stays = 0, 1
        # Uneven, so that the decks do not all change at once.
        self._steps = _STEPS_A_DECK // 2 + seed % _STEPS_A_DECK

    @property
    def is_due(self) -> bool:
        games, steps = self.stays * _GAMES_A_ROW * self.learner.recipe.games, self.stays * self._steps
        return self.games >= games and self.learner.num_timesteps >= steps

    def load(self, weights: nn.ParameterDict, module: nn.Module) -> list[Any]:
        """Fold the weights into one of the learner's modules, and return them as folded."""
        folded: list[Any] = list(fold(dict(weights.items()), self.deck, torch).tensors().values())
        with torch.no_grad():
            for parameter, values in zip(module.parameters(), folded, strict=True):
                parameter.copy_(values)
        return folded


_Minibatch = list[tuple[_DeckInPlay, Array]]
"""Rows from each of a few decks."""


class GeneralLearner(PpoLoop):
    device = torch.device("cpu")

    def __init__(
        self,
        game: Game,
        decks: Decks,
        recipe: Recipe,
        seed: int,
        steps: int = 0,
        start: GeneralNetwork | Network | None = None,
    ) -> None:
        self.recipe, self.num_timesteps = recipe, steps
        self._kind, self._decks, self._rng = type(game), decks, training_rng(seed, steps)
        if start is not None and steps == 0:
            start, self.temperature = with_entropy(game, start, recipe.start_entropy)
        if not isinstance(start, GeneralNetwork):
            fresh = _fresh(surveyed_inputs(game, decks, self._rng), recipe.trunk, self._rng)
            start = (fresh if start is None else _unfolded(start, game, fresh)).with_style()
        self._inputs = start.inputs
        self.module = nn.ParameterDict(
            {name: torch.from_numpy(w.copy()) for name, w in start.weights.items()}
        )
        self.anchor = copy.deepcopy(self.module).requires_grad_(False)
        self.average = copy.deepcopy(self.anchor) if recipe.average else self.module
        trained = {name: weight for name, weight in self.module.items() if weight.numel()}
        self.optimizer = Optimizer(trained, recipe.optimizer, recipe.soap_block)
        share = {
            "games": max(recipe.games // _DECKS_IN_PLAY, 1),
            "minibatch": max(recipe.minibatch // _DECKS_A_MINIBATCH, 2),
        }
        self._recipe_a_deck = recipe.model_copy(update=share | _PLAYS_ONLY)
        self._in_play = [self._next_deck() for _ in range(_DECKS_IN_PLAY)]
        self._waiting: list[_DeckInPlay] = []
        self._weak_decks = WeakDecks(self._rng)

    def _next_deck(self) -> _DeckInPlay:
        with _quietly():
            table = draw_table(self._kind, self._decks, self._rng)
        return _DeckInPlay(*table, self.network(), self._recipe_a_deck, int(self._rng.integers(2**63)))

    def _successor(self, each: _DeckInPlay) -> _DeckInPlay:
        """For a deck that is due to leave. A folder's decks are the user's choice, and get equal turns."""
        if self._decks != RANDOM or each.stays == _MOST_STAYS:
            return self._next_deck()
        network, steps_a_game = each.learner.network(), each.learner.num_timesteps / each.games
        assert isinstance(network, Network)
        if not self._weak_decks.is_weak(each.game, network, steps_a_game, is_new=each.stays == 1):
            return self._next_deck()
        each.stays += 1
        return each

    def logit_weights(self, module: nn.ParameterDict) -> list[torch.Tensor]:
        return [module[name] for name in LOGIT_WEIGHTS]

    def schedule(self, progress: float) -> None:
        kept = [self._successor(each) if each.is_due else each for each in (*self._in_play, *self._waiting)]
        if len(kept) < _DECKS_KEPT:  # One at a time, so that a short run starts quickly.
            kept.append(self._next_deck())
        kept = [kept[index] for index in self._rng.permutation(len(kept))]
        self._in_play, self._waiting = kept[:_DECKS_IN_PLAY], kept[_DECKS_IN_PLAY:]
        for each in self._in_play:
            each.learner.schedule(progress)
        warmth = min((self.num_timesteps / self.recipe.minibatch + 10) / _WARM_UP, 1)
        self.learning_rate = warmth * scheduled(self.recipe.learning_rate, progress)

    @torch.no_grad()
    def collect_rollouts(self) -> None:
        for each in self._in_play:
            each.load(self.module, each.learner.module)
            if any(self.recipe.anchor):
                each.load(self.anchor, each.learner.anchor)
            each.learner.collect_rollouts()
            self.num_timesteps += each.learner.rollout_buffer.over.size
            each.games += int(each.learner.rollout_buffer.over.sum())

    def minibatches(self) -> Iterator[_Minibatch]:
        parts = [(each, rows) for each in self._in_play for rows in each.learner.minibatches()]
        order = self._rng.permutation(len(parts))
        for some in np.array_split(order, max(len(parts) // _DECKS_A_MINIBATCH, 1)):
            yield [parts[index] for index in some]

    def set_gradients(self, minibatch: _Minibatch) -> None:
        self.module.zero_grad()
        for each, rows in minibatch:
            folded = each.load(self.module, each.learner.module)
            each.learner.set_gradients(rows)
            gradients = [p.grad / len(minibatch) for p in each.learner.module.parameters()]
            torch.autograd.backward(folded, gradients)

    def figures(self) -> dict[str, float]:
        figures = [each.learner.figures() for each in self._in_play]
        names = {name for found in figures for name in found}
        return {name: float(np.mean([found[name] for found in figures if name in found])) for name in names}

    def network(self) -> GeneralNetwork:
        return GeneralNetwork(self._inputs, {name: as_array(w) for name, w in self.average.items()})

    def isolated(self) -> contextlib.AbstractContextManager[None]:
        return self._in_play[0].learner.isolated()


def surveyed_inputs(game: Game, decks: Decks, rng: np.random.Generator) -> Inputs:
    """The features and roles that a run on these decks will meet."""
    kind = type(game)
    with _quietly():
        if isinstance(decks, str):
            others = [draw_deck(kind, decks, rng) for _ in range(_SURVEYED)]
        else:
            others = list(map(kind, decks))
    return Inputs.of([each.deck_features() for each in (game, *others)])


@contextlib.contextmanager
def _quietly() -> Iterator[None]:
    """A folder's warnings were given when it was read, and nobody typed a random deck."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", InputWarning)
        yield


def _fresh(inputs: Inputs, trunk: list[int], rng: np.random.Generator) -> GeneralNetwork:
    def first(name: str, shape: tuple[int, ...]) -> Array:
        if len(shape) == 1:
            return np.zeros(shape, np.float32)
        gain = _FIRST_GAINS.get(name.rstrip("_0123456789"), (2 / max(shape[0], 1)) ** 0.5)
        return (rng.standard_normal(shape) * gain).astype(np.float32)

    return GeneralNetwork(inputs, {name: first(name, shape) for name, shape in inputs.shapes(trunk).items()})


def _unfolded(specialist: Network, game: Game, fresh: GeneralNetwork) -> GeneralNetwork:
    """The general network that folds, on the specialist's deck, to nearly the specialist."""
    weights, deck = dict(fresh.weights), fresh.inputs.read(game.deck_features())
    cards = embed(weights, deck)[1]
    targets = {"entries": specialist.trunk[0][0].T, "actions": np.column_stack(specialist.policy[0])}
    for side, target in targets.items():
        plain = len(weights[side])
        each_weight = np.eye(plain + len(weights[f"card_{side}"]), dtype=np.float32)
        mixing = spread(each_weight[:plain], each_weight[plain:], cards, getattr(deck, side))
        # An exact fit gives a new card wild weights. The ridge keeps them near those of the cards like it.
        ridge = np.diag(np.where(mixing[:, plain:].any(axis=1), _RIDGE, 1e-6).astype(np.float32))
        solved = mixing.T @ np.linalg.solve(mixing @ mixing.T + ridge, target)
        weights[side], weights[f"card_{side}"] = solved[:plain], solved[plain:]
    for depth, (weight, bias) in enumerate(specialist.trunk):
        weights |= {f"shift_{depth}_bias": bias, **({f"trunk_{depth}": weight.T} if depth else {})}
    weights |= {"value": specialist.value[0][0].T, "value_bias": specialist.value[0][1]}
    return GeneralNetwork(fresh.inputs, weights)
