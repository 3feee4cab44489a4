"""Games of one config that are each dealt from their own pair of decks, so that one batch plays them all."""

import numpy as np

from matclash_env.batch import Batch
from matclash_env.batch_state import BatchState
from matclash_env.core.game import Game
from matclash_env.core.pile import MAX_DECK
from matclash_env.core.state import Array, as_record
from matclash_env.errors import InputError
from matclash_env.kernels.packing import type_of_tables

_TRIAL_GAMES, _TRIAL_STEPS = 4, 40


def has_own_decks(game: Game) -> bool:
    """Whether each player can bring a deck."""
    return "decks" in game.config_type.model_fields


def deal_from(game: Game, decks: Array, seeds: Array) -> BatchState:
    """`decks` has the copies of each of the config's cards, as (games, 2, kinds).

    The config must have two decks of its own, which its rules keep as `decks` and read only in the deal.
    """
    _check(game, decks, len(seeds))
    dealer = Batch(game, 1, threads=1)
    dealt_from = _decks_of(dealer)
    states = np.empty((len(seeds), game.core.state.itemsize), np.uint8)
    for row, pair in enumerate(decks):
        dealt_from[:] = pair
        dealer.reset(seeds[row : row + 1])
        states[row] = dealer._states[0]
    return BatchState(game, states)


def deal_next_from(batch: Batch, pair: Array) -> None:
    """The games that this batch starts from now on are dealt from these two decks."""
    _check(batch.game, pair[np.newaxis], 1)
    _decks_of(batch)[:] = pair


def check_dealing(table: Game, other: Game) -> None:
    """The two differ only in their decks. Refuses rules that read more of those than `deal_from` sets."""
    seeds, rng = np.arange(_TRIAL_GAMES, dtype=np.uint64), np.random.default_rng(0)
    pair = [[deck.get(name, 0) for name in other.card_names] for deck in other.full_config()["decks"]]
    borrowed, own = (Batch(game, len(seeds), threads=1) for game in (table, other))
    seen = borrowed.set_state(deal_from(table, np.tile(pair, (len(seeds), 1, 1)), seeds))
    true = own.reset(seeds)
    for _ in range(_TRIAL_STEPS):
        if not all(map(np.array_equal, vars(seen).values(), vars(true).values())):
            raise InputError(
                f"{table.name}: to search its decks, its rules must learn of them only from 'r.decks', and "
                "only in reset; copy what the other rules need into the state"
            )
        actions = (true.action_mask * (1 + rng.random(true.action_mask.shape))).argmax(axis=1)
        seen, true = (batch.step(actions, restart=False) for batch in (borrowed, own))


def _decks_of(batch: Batch) -> Array:
    decks: Array = as_record(batch._tables, type_of_tables(batch.game.core)).rules["decks"]
    return decks[:, : len(batch.game.card_names)]


def _check(game: Game, decks: Array, games: int) -> None:
    """Compiled code checks no index."""
    if not getattr(game.config, "decks", None):
        raise InputError(f"{game.name} under this config does not deal from two decks")
    kinds, fields = len(game.card_names), game.core.rules.fields
    field = fields.get("decks") if fields else None
    if field is None or len(shape := field[0].shape) != 2 or shape[0] != 2 or shape[1] < kinds:
        raise InputError(
            f"{game.name}: to search its decks, its rules record needs a field 'decks', with each seat's "
            "copies of each kind of card"
        )
    if decks.shape != (games, 2, kinds) or decks.min() < 0 or decks.sum(axis=2).max() > MAX_DECK:
        raise InputError(
            f"expected, for each seed, two decks of {kinds} counts and at most {MAX_DECK:,} cards"
        )
