"""Games of one config that are each dealt from their own pair of decks, so that one batch plays them all."""

import numpy as np

from matclash_env.batch import Batch
from matclash_env.batch_state import BatchState
from matclash_env.core.game import Game
from matclash_env.core.pile import MAX_DECK
from matclash_env.core.state import Array, as_record
from matclash_env.errors import InputError
from matclash_env.kernels.packing import type_of_tables


def deal_from(game: Game, decks: Array, seeds: Array) -> BatchState:
    """`decks` has the copies of each of the config's cards, as (games, 2, kinds).

    The config must have two decks of its own, which its rules keep as `decks` and read only in the deal.
    """
    if "decks" not in (game.core.rules.names or ()) or not getattr(game.config, "decks", None):
        raise InputError(f"{game.name} under this config does not deal from two decks")
    kinds = len(game.config.cards)
    # Compiled code checks no index.
    if decks.shape != (len(seeds), 2, kinds) or decks.min() < 0 or decks.sum(axis=2).max() > MAX_DECK:
        raise InputError(
            f"expected, for each seed, two decks of {kinds} counts and at most {MAX_DECK:,} cards"
        )
    dealer = Batch(game, 1, threads=1)
    dealt_from = as_record(dealer._tables, type_of_tables(game.core)).rules["decks"]
    states = np.empty((len(seeds), game.core.state.itemsize), np.uint8)
    for row, pair in enumerate(decks):
        dealt_from[:, :kinds] = pair
        dealer.reset(seeds[row : row + 1])
        states[row] = dealer._states[0]
    return BatchState(game, states)
