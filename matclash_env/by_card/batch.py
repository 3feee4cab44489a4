"""A batch whose rows play different decks."""

import dataclasses
import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from matclash_env.aec import forfeits, illegal_action_message
from matclash_env.batch import MAX_ROWS, Batch, BatchStep
from matclash_env.by_card.columns import Columns, columns_of
from matclash_env.by_card.encoding import EncodedDeck, flat_width, stacked
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import IllegalAction, InputError, quoted
from matclash_env.files.layering import Settings
from matclash_env.files.schema import read_seed, whole_argument
from matclash_env.memory import room_for
from matclash_env.registry import game_type
from matclash_env.splits import MAX_DECKS

_RESULTS = ("player", "rewards", "terminated", "truncated", "how")


def make_card_batch(
    game: str,
    size: int,
    decks: Sequence[Settings],
    seed: int | None = 0,
    threads: int | None = None,
    on_illegal: str = "raise",
    fixed_shape: bool = False,
) -> "CardBatch":
    """`size` games, shared evenly among the configs in `decks`, and observed by card.

    Arrays are padded to the largest of the decks or, with `fixed_shape`, to the most that the game allows.
    """
    kind, size = game_type(game), whole_argument("the batch's size", size, 1, MAX_ROWS)
    if not isinstance(decks, list | tuple) or not 1 <= len(decks) <= min(size, MAX_DECKS):
        found = f"{len(decks):,}" if isinstance(decks, list | tuple) else quoted(decks)
        raise InputError(
            f"decks: expected a list of 1 to {min(size, MAX_DECKS):,} configs, but found {found}"
        )
    games = [kind(config) for config in decks]
    return CardBatch(FlatBatch(games, size, columns_of(kind), seed, threads, on_illegal, fixed_shape))


class FlatBatch:
    """A `Batch` for each deck, stepped as one. Its observations are flat rows."""

    def __init__(
        self,
        games: Sequence[Game],
        size: int,
        columns: Columns,
        seed: int | None,
        threads: int | None,
        on_illegal: str,
        fixed_shape: bool,
    ) -> None:
        self.game, self.size, self.columns = games[0], size, columns
        self._settings, self._forfeits = (threads, on_illegal), forfeits(on_illegal)
        self._rng = np.random.default_rng(None if seed is None else read_seed(seed))
        core = self.game.core
        most_kinds = min((field.shape[0] for field in core.fields if field.by_card), default=1)
        self._room = (most_kinds, core.action_slots) if fixed_shape else (1, 1)
        ends = [size * index // len(games) for index in range(len(games) + 1)]
        self.rows = list(itertools.starmap(slice, itertools.pairwise(ends)))
        self.encoded = [EncodedDeck(game, columns) for game in games]
        self._stack()
        with room_for(f"a batch of {size:,} games by card", size * 2 * (4 * self.width + self.actions)):
            self._batches = list(map(self._new_batch, games, self.rows))
        self._steps: list[BatchStep] = []

    def reset(self) -> BatchStep:
        self._steps = [batch.reset() for batch in self._batches]
        return self._joined()

    def step(self, actions: ArrayLike, out: BatchStep | None = None) -> BatchStep:
        given = np.asarray(actions)
        self._check(given)
        for batch, rows, step in zip(self._batches, self.rows, self._steps, strict=True):
            batch.step(given[rows], out=step)
        return self._joined(out)

    def set_deck(self, index: int, game: Game) -> BatchStep:
        """Its rows give up their games, and are dealt new ones. No row shows a result."""
        self._require_games()
        encoded, batch = EncodedDeck(game, self.columns), self._new_batch(game, self.rows[index])
        self._steps[index] = batch.reset()
        self.encoded[index], self._batches[index] = encoded, batch
        self._stack()
        out = self._joined()
        out.rewards[:], out.terminated[:], out.truncated[:], out.how[:] = 0, False, False, -1
        return out

    def lead(self) -> Array:
        return np.concatenate([batch.lead() for batch in self._batches])

    def _new_batch(self, game: Game, rows: slice) -> Batch:
        return Batch(game, rows.stop - rows.start, int(self._rng.integers(2**63)), *self._settings)

    def _stack(self) -> None:
        self.decks = stacked([each.arrays for each in self.encoded], *self._room)
        self.width, self.actions = (
            flat_width(self.columns, self.decks.cards.shape[1]),
            self.decks.verbs.shape[1],
        )

    def _require_games(self) -> None:
        if not self._steps:
            raise InputError("no games are in progress: call reset() first")

    def _check(self, actions: Array) -> None:
        """All the rows before any moves, so that a refused step changes nothing."""
        self._require_games()
        if actions.shape != (self.size,) or actions.dtype.kind not in "iu":
            raise InputError(
                f"actions: expected integers of shape ({self.size},), "
                f"but found {actions.dtype} of shape {actions.shape}"
            )
        for batch, rows, step in (
            () if self._forfeits else zip(self._batches, self.rows, self._steps, strict=True)
        ):
            masks, chosen = step.action_mask, actions[rows]
            within = (chosen >= 0) & (chosen < masks.shape[1])
            is_legal = within & (masks[np.arange(batch.size), np.where(within, chosen, 0)] != 0)
            if not is_legal.all():
                row = int(is_legal.argmin())
                message = illegal_action_message(batch.game, chosen[row], step.player[row], masks[row])
                raise IllegalAction(f"row {rows.start + row}: {message}")

    def _joined(self, out: BatchStep | None = None) -> BatchStep:
        """`out` is the last step, whose masks' padding is still zero."""
        if out is None:
            out = BatchStep(
                np.zeros((self.size, self.width), np.float32),
                np.zeros((self.size, self.actions), np.int8),
                *(np.concatenate([getattr(step, name) for step in self._steps]) for name in _RESULTS),
            )
        else:
            for name in _RESULTS:
                np.concatenate([getattr(step, name) for step in self._steps], out=getattr(out, name))
        for index, (deck, rows, step) in enumerate(zip(self.encoded, self.rows, self._steps, strict=True)):
            flat = deck.gather.flat(step.observation)
            flat[:, 0] = index
            out.observation[rows, : flat.shape[1]], out.observation[rows, flat.shape[1] :] = flat, 0
            out.action_mask[rows, : step.action_mask.shape[1]] = step.action_mask
        return out


class CardBatch:
    """As `Batch`, but a step's `observation` is a `CardObservation`, and its `action_mask` is padded."""

    def __init__(self, flat: FlatBatch) -> None:
        self._flat = flat
        self.size, self.columns, self.endings = flat.size, flat.columns, flat.game.all_endings

    def reset(self) -> BatchStep:
        return self._by_card(self._flat.reset())

    def step(self, actions: ArrayLike) -> BatchStep:
        """Play one action in each row. A game that ends gives way to the next, on the same deck."""
        return self._by_card(self._flat.step(actions))

    def set_deck(self, deck: int, config: Settings) -> BatchStep:
        """The rows of this deck give up their games, and are dealt new ones under `config`."""
        return self._by_card(self._flat.set_deck(self._read_deck(deck), type(self._flat.game)(config)))

    def action_names(self, deck: int) -> tuple[str, ...]:
        return self._flat.encoded[self._read_deck(deck)].game.action_names

    def _read_deck(self, deck: Any) -> int:
        return whole_argument("deck", deck, 0, len(self._flat.rows) - 1)

    def _by_card(self, step: BatchStep) -> BatchStep:
        observation: Any = self._flat.decks.observation(step.observation, self.columns)
        return dataclasses.replace(step, observation=observation)
