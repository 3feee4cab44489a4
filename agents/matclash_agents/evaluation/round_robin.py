"""The matches of an arena, played here or by workers. No result depends on where."""

import copy
import itertools
import statistics
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from matclash_agents.bots.bot import Bot
from matclash_agents.bots.loading import load_for
from matclash_agents.bots.search import SearchBot
from matclash_agents.bots.user_bot import BotFault
from matclash_agents.evaluation.matches import play_deals
from matclash_agents.parallel.jobs import Workers
from matclash_agents.parallel.serialization import on_one_thread
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import InputError

# Starting a worker takes a second or two, which pays only with more work than this.
_SECONDS_WORTH_SHARING = 6
_DEALS_WORTH_SHARING = 50_000

Pair = tuple[int, int]


class Scores(NamedTuple):
    """The first bot's, as a mean for each deal."""

    points: Array
    returns: Array


Outcome = Scores | BotFault


@dataclass(frozen=True)
class _Named:
    """A user's `module:attribute`. It is made anew for each match, so that none affects the next."""

    code: str
    name: str
    seed: int

    def make(self, game: Game) -> Bot:
        try:
            bot = load_for(game, self.code, self.seed)
        except BotFault as fault:
            fault.bot = self.name
            raise
        bot.name = self.name
        return bot


@dataclass(frozen=True)
class Entrant:
    bot: Bot
    named: _Named | None

    @property
    def travels(self) -> bool:
        """A user's own object plays here, where it can keep its state and its open files."""
        return self.named is not None or self.bot.travels


def enter(
    game: Game, entries: Sequence[Any], seed: int, network: Any
) -> tuple[list[Entrant], list[BotFault]]:
    """Each bot that loads, under a name of its own, and the faults of the others."""
    entrants: list[Entrant] = []
    faults = []
    for index, entry in enumerate(entries):
        try:
            bot = load_for(game, entry, seed ^ index, network)
        except BotFault as fault:
            faults.append(fault)
            continue
        if any(bot.name == earlier.bot.name for earlier in entrants):
            bot = copy.copy(bot)
            bot.name += f" #{index + 1}"
        is_named = isinstance(entry, str) and not bot.travels
        entrants.append(Entrant(bot, _Named(entry, bot.name, seed ^ index) if is_named else None))
    return entrants, faults


def play_all(
    game: Game,
    entrants: Sequence[Entrant],
    deals: int,
    seed: int,
    workers: Workers,
    on_progress: Callable[[int, int], None] | None,
) -> dict[Pair, Outcome]:
    pairs = list(itertools.combinations(range(len(entrants)), 2))
    outcomes: dict[Pair, Outcome] = {}

    def match(pair: Pair) -> tuple[Any, ...]:
        return game, [entrants[index].named or entrants[index].bot for index in pair], deals, seed

    def record(pair: Pair, outcome: Outcome | None) -> None:
        if outcome is not None:
            outcomes[pair] = outcome
            if on_progress is not None:
                on_progress(len(outcomes), len(pairs))

    def play_here(pair: Pair) -> float:
        started = time.perf_counter()
        with on_one_thread():
            record(pair, _play(*match(pair)))
        return time.perf_counter() - started

    waiting = deque(pairs)
    searches = [entrant.bot.rollouts for entrant in entrants if isinstance(entrant.bot, SearchBot)]
    if workers.by_default and deals * max(searches, default=1) < _DEALS_WORTH_SHARING:
        seconds: list[float] = []
        while waiting and not _worth_sharing(seconds, len(waiting)):
            seconds.append(play_here(waiting.popleft()))
    away = [pair for pair in waiting if all(entrants[index].travels for index in pair)]
    workers.map(_play_if_able, [match(pair) for pair in away], lambda at, outcome: record(away[at], outcome))
    for pair in waiting:
        if pair not in outcomes:
            play_here(pair)
    return {pair: outcomes[pair] for pair in pairs}


def _worth_sharing(seconds: list[float], matches_left: int) -> bool:
    # The first matches also pay for compiling, so their mean would mislead.
    return len(seconds) > 2 and statistics.median_low(seconds[1:]) * matches_left > _SECONDS_WORTH_SHARING


def _play(game: Game, rivals: Sequence[Bot | _Named], deals: int, seed: int) -> Outcome:
    try:
        first, second = _made(game, rivals)
        played = play_deals(game, (first, second), deals, seed)
    except BotFault as fault:
        # Within a search or a mixture, the bot at fault is not the one that entered.
        names = [rival.name for rival in rivals]
        if fault.bot not in names:
            fault.bot = next((name for name in names if fault.bot in name), fault.bot)
        return fault
    return Scores(played.points.mean(axis=1), played.returns.mean(axis=1))


def _play_if_able(game: Game, rivals: Sequence[Bot | _Named], deals: int, seed: int) -> Outcome | None:
    """None on a machine that lacks the code or the files of a user's bot."""
    try:
        bots = _made(game, rivals)
    except InputError:
        return None
    return _play(game, bots, deals, seed)


def _made(game: Game, rivals: Sequence[Bot | _Named]) -> list[Bot]:
    return [rival.make(game) if isinstance(rival, _Named) else rival for rival in rivals]
