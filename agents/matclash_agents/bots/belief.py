"""How well a guess at the hidden cards explains the opponent's play.

A redeal treats all hidden cards as equally likely, though an opponent who held the Mat Beast would
have played it. A small network learns to tell true deals from redealt ones in the shipped bot's
games, from both seats' observations. Its logit is then the log of the weight that corrects a redeal.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from matclash_agents.bots.checkpoint import read_tensors, write_tensors
from matclash_agents.bots.network import Layer, layer_tensors, run_layers, take_layers
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.files.shipped import CHECKPOINTS


@dataclass(frozen=True)
class Belief:
    layers: list[Layer]

    def weights(self, observation: Array, opponents_observations: Array) -> Array:
        """For each imagined opponent, how likely it is, up to a factor."""
        mine = np.broadcast_to(observation, opponents_observations.shape)
        logits = run_layers(self.layers, np.hstack([mine, opponents_observations]))[:, 0]
        weights: Array = np.exp(np.maximum(logits - logits.max(), -30))
        return weights


def belief_path(game: Game) -> Path:
    return CHECKPOINTS / "beliefs" / f"{game.versioned_name()}.safetensors"


def write_belief(path: Path, game: Game, belief: Belief, details: dict[str, str]) -> None:
    write_tensors(path, layer_tensors("belief", belief.layers), {"game": game.versioned_name(), **details})


def shipped_belief(game: Game) -> Belief | None:
    """None where no belief ships, or under another config, whose play it never saw."""
    if not belief_path(game).exists() or game.full_config() != type(game)().full_config():
        return None
    return Belief(take_layers("belief", read_tensors(belief_path(game))[0]))
