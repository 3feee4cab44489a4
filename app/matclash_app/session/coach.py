"""Advice from the shipped bot. It sees only what the seat to move sees."""

from dataclasses import dataclass

import numpy as np

from matclash_agents.bots.bot import Bot, HeuristicBot
from matclash_agents.bots.checkpoint import read_checkpoint
from matclash_agents.bots.loading import shipped_checkpoint
from matclash_agents.bots.network import Network, NetworkBot
from matclash_env.aec import GameEnv
from matclash_env.core.game import Game
from matclash_env.errors import InputError

_UNTRAINED = "No trained bot fits this game and deck, so the advice is from rules of thumb."
_OTHER_CONFIG = "The bot was trained on another deck or other rules, so its advice may be off."


@dataclass(frozen=True)
class Hint:
    policy: dict[str, float]
    """How often the bot makes each legal move here, likeliest first."""
    chance: float | None
    """That the seat to move wins, a draw being half. None where no trained bot fits."""
    note: str
    """Why to trust the hint less, or nothing."""


class Coach:
    def __init__(self, game: Game) -> None:
        self.network: Network | None = None
        self._bot: Bot
        try:
            checkpoint = read_checkpoint(shipped_checkpoint(game), game)
        except InputError:
            self._bot, self.note = HeuristicBot("heuristic", game, None), _UNTRAINED
        else:
            self.network = checkpoint.network
            self._bot = NetworkBot("ppo", game, None, self.network)
            self.note = "" if checkpoint.config == game.full_config() else _OTHER_CONFIG

    def hint(self, env: GameEnv) -> Hint:
        policy = sorted(self._bot.policy(env).items(), key=lambda move: -move[1])
        return Hint(dict(policy), self.chance(env), self.note)

    def chance(self, env: GameEnv) -> float | None:
        """The value head's estimate that the seat to move wins."""
        if self.network is None:
            return None
        observation = env.observe(env.agent_selection)["observation"][np.newaxis]
        value = self.network.values(self.network.features(observation))[0]
        return float(np.clip((value + 1) / 2, 0, 1))
