"""Tabletop fighting games as PettingZoo environments and as fast batches.

The names in `__all__` are the public interface. Submodules are private, but for `protocol`.
"""

import pettingzoo

from matclash_env.aec import make
from matclash_env.batch import make_batch
from matclash_env.by_card.batch import make_card_batch
from matclash_env.by_card.encoding import card_encoder
from matclash_env.errors import IllegalAction, InputError, InputWarning
from matclash_env.registry import GAMES, export_config, random_config, read_sheet, register
from matclash_env.registry import for_each_game as _for_each_game
from matclash_env.splits import held_out_decks

__all__ = [
    "GAMES",
    "IllegalAction",
    "InputError",
    "InputWarning",
    "card_encoder",
    "export_config",
    "held_out_decks",
    "make",
    "make_batch",
    "make_card_batch",
    "random_config",
    "read_sheet",
    "register",
]


@_for_each_game
def _add_to_pettingzoo(name: str) -> None:
    pettingzoo.register("aec", f"matclash/{name}", entry_point="matclash_env:make", kwargs={"game": name})
