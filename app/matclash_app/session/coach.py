"""Advice from the shipped bot, thinking ahead. It sees only what the seat to move sees."""

from dataclasses import dataclass
from functools import cached_property

from matclash_agents.bots.bot import Bot, HeuristicBot
from matclash_agents.bots.checkpoint import NoFittingBot
from matclash_agents.bots.general import GeneralNetwork
from matclash_agents.bots.loading import read_shipped
from matclash_agents.bots.playouts import Analyst
from matclash_agents.bots.search import DEFAULT_ROLLOUTS, SearchBot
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

    @cached_property
    def _adviser(self) -> Bot:
        """Made when first asked, since a search tries its base, and that may have to be compiled."""
        if not self.is_trained:
            return self.bot
        search = SearchBot("search", self.bot, 0, DEFAULT_ROLLOUTS)
        search.beliefs = self.analyst.beliefs
        return search

    @property
    def is_trained(self) -> bool:
        return self.note != _UNTRAINED

    def hint(self, env: GameEnv) -> Hint:
        """By playouts on the cards that reviews and puzzles would imagine here."""
        return Hint(_likeliest_first(self._adviser.policy(env)), self.bot.win_chance(env), self.note)

    def first_thought(self, env: GameEnv) -> dict[str, float]:
        """The bot's policy with no playout, likeliest first."""
        return _likeliest_first(self.bot.policy(env))


def _likeliest_first(policy: dict[str, float]) -> dict[str, float]:
    return dict(sorted(policy.items(), key=lambda move: -move[1]))
