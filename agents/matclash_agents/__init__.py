"""Bots behind one interface, matches between them, and the Gymnasium environments.

The names in `__all__` are the public interface. Submodules are private, but for `openspiel`, and for
`ray_cluster.local_cluster`.
"""

import gymnasium

from matclash_agents.advice import advise
from matclash_agents.bots.loading import load
from matclash_agents.evaluation.deck_matchups import matchups
from matclash_agents.evaluation.matches import evaluate
from matclash_agents.evaluation.ratings import arena
from matclash_agents.evaluation.scores import score
from matclash_agents.exporting import export
from matclash_agents.gym.mask_keys import with_mask
from matclash_env.registry import for_each_game as _for_each_game

__all__ = ["advise", "arena", "evaluate", "export", "load", "matchups", "score", "with_mask"]


@_for_each_game
def _add_to_gymnasium(name: str) -> None:
    gymnasium.register(
        f"matclash/{name}",
        entry_point="matclash_agents.gym.seat_env:SeatEnv",
        vector_entry_point="matclash_agents.gym.vector_env:make_vector_env",
        kwargs={"game": name},
        # Gymnasium's default wrappers would hide action_masks().
        order_enforce=False,
        disable_env_checker=True,
    )
