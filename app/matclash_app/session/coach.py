"""Advice from the shipped bot. It sees only what the seat to move sees."""

from dataclasses import dataclass

from matclash_agents.bots.bot import Bot, HeuristicBot
from matclash_agents.bots.checkpoint import NoFittingBot
from matclash_agents.bots.general import GeneralNetwork
from matclash_agents.bots.loading import read_shipped
from matclash_agents.bots.playouts import Analyst
from matclash_env.aec import GameEnv
from matclash_env.core.game import Game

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
        self.bot: Bot
        try:
            checkpoint = read_shipped(game)
        except NoFittingBot:
            self.bot, self.note = HeuristicBot("heuristic", game, None), _UNTRAINED
        else:
            self.bot = checkpoint.network.bot("ppo", game, None)
            fits = isinstance(checkpoint.network, GeneralNetwork) or checkpoint.config == game.full_config()
            self.note = "" if fits else _OTHER_CONFIG
        self.analyst = Analyst(self.bot)

    @property
    def is_trained(self) -> bool:
        return self.note != _UNTRAINED

    def hint(self, env: GameEnv) -> Hint:
        policy = sorted(self.bot.policy(env).items(), key=lambda move: -move[1])
        return Hint(dict(policy), self.bot.win_chance(env), self.note)
