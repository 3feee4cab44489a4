"""Games between any decks of a pool, with one bot at both seats."""

import functools
import hashlib
import json
import math
from collections.abc import Callable, MutableMapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from matclash_agents.bots.bot import Player
from matclash_agents.bots.loading import load_for, shipped_checkpoint
from matclash_agents.bots.network import Network
from matclash_agents.evaluation.matches import Step, play_games
from matclash_agents.parallel.jobs import Workers
from matclash_audit.building.pool import Pool
from matclash_env.batch import Batch
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.own_decks import deal_from

EARLY = "before the opponent's third turn"
_GAMES_A_JOB = 512
"""Fixed, so that the result does not depend on the number of workers."""
_LEAD_STEPS = 32
_MOST_WAYS = 7
_PROBES = 4


class Results(NamedTuple):
    """Ours, with one entry a game."""

    points: Array
    lead: Array
    """On the scoreboard at the end, where about 1 is decisive."""
    hollow: Array
    """A bit for each of `hollow_ways` in which the winner won, whoever that was."""

    def signal(self) -> Array:
        """For a search to learn from. A narrow win and a rout are the same points, but not the same news."""
        signal: Array = self.points + 0.5 * self.lead * self.points.std() / max(self.lead.std(), 0.01)
        return signal


class Series(NamedTuple):
    """A game for each row. We have seat 0 in the even ones, and two games share a deal."""

    ours: Array
    theirs: Array
    typical: tuple[Array, Array]
    """Two legal decks. A bot that reads the decks is made for these."""


@dataclass(frozen=True)
class Pilot:
    pool: Pool
    bot: Any
    """As `load` takes it, or a network."""
    workers: Workers
    saved: MutableMapping[str, Any] | None = None
    """The games that a stopped run has played."""
    table: tuple[Array, Array] | None = None
    """Stands for each series' typical decks, where the bot does not read them."""
    on_games: Callable[[int], None] = lambda games: None
    """Hears of each job's games."""

    def play(self, series: Series, chance: np.random.SeedSequence) -> Results:
        return self.play_each([series], chance)[0]

    def match(
        self, decks: Sequence[Array], opponents: Sequence[Array], games: int, chance: np.random.SeedSequence
    ) -> Array:
        """Each deck's points against each opponent, as (decks, opponents, deals, 2), on the same deals."""
        each = 2 * math.ceil(games / len(opponents) / 2)
        points = []
        for deck in decks:
            series = [
                Series(np.tile(deck, (each, 1)), np.tile(one, (each, 1)), (deck, one)) for one in opponents
            ]
            points.append([results.points for results in self.play_each(series, chance)])
        return np.array(points).reshape(len(decks), len(opponents), -1, 2)

    def play_each(self, series: Sequence[Series], chance: np.random.SeedSequence) -> list[Results]:
        jobs, owners = [], []
        for index, (ours, theirs, typical) in enumerate(series):
            table = json.dumps(self.pool.table_config(*self.table or typical))
            pairs = np.stack([ours, theirs], axis=1).astype(np.int16)
            pairs[1::2] = pairs[1::2, ::-1]
            parts = max(math.ceil(len(pairs) / _GAMES_A_JOB), 1 if len(series) > 1 else 2)
            length = 2 * math.ceil(len(pairs) / parts / 2)
            for start in range(0, len(pairs), length):
                own = np.random.SeedSequence(chance.entropy, spawn_key=(*chance.spawn_key, index, start))
                jobs.append((table, pairs[start : start + length], own))
                owners.append(index)
        parts_of: list[list[Array]] = [[] for _ in series]
        for owner, played in zip(owners, self._run(jobs), strict=True):
            parts_of[owner].append(played)
        packed = [np.concatenate(parts).T for parts in parts_of]
        return [Results(points / 2, lead / _LEAD_STEPS, hollow) for points, lead, hollow in packed]

    def _run(self, jobs: Sequence[tuple[str, Array, np.random.SeedSequence]]) -> list[Array]:
        saved, kind = {} if self.saved is None else self.saved, type(self.pool.game)
        bot = self.fingerprint(_table(kind, jobs[0][0])) if jobs and self.saved is not None else ""
        keys = [
            _digest(bot, table, pairs.tobytes(), chance.entropy, chance.spawn_key)
            for table, pairs, chance in jobs
        ]
        missing = [index for index, key in enumerate(keys) if key not in saved]

        def keep(number: int, played: Array) -> None:
            saved[keys[missing[number]]] = played.tobytes().hex()
            self.on_games(len(played))

        self.on_games(sum(len(job[1]) for job, key in zip(jobs, keys, strict=True) if key in saved))
        self.workers.map(_play, [(kind, self.bot, *jobs[index]) for index in missing], keep)
        return [np.frombuffer(bytes.fromhex(saved[key]), np.int8).reshape(-1, 3) for key in keys]

    def fingerprint(self, game: Game) -> str:
        """A bot's file or code may have changed since its games were saved, which a few games will show."""
        if "_fingerprint" not in vars(self):
            seeds = np.arange(_PROBES, dtype=np.uint64)
            if isinstance(self.bot, Network):
                traits = [tensor.tobytes() for tensor in self.bot.tensors().values()]
            else:
                players = players_of(game, self.bot, seeds)
                traits = [
                    column.tobytes() for column in play_games(game, players, seeds, np.random.default_rng(0))
                ]
                traits.append(load_for(game, self.bot, 0).name.encode())
            vars(self)["_fingerprint"] = _digest(*traits)
        return str(vars(self)["_fingerprint"])


def usual_bot(game: Game) -> str:
    return "general" if shipped_checkpoint(game, "general").exists() else "heuristic"


def hollow_ways(game: Game) -> list[str]:
    """In words, in the order of their bits."""
    return list(game.hollow_wins(np.zeros(0, game.core.state)))[:_MOST_WAYS] or [EARLY]


def players_of(game: Game, bot: Any, seeds: Array) -> list[Player]:
    """One for both seats, or one a side for a bot that remembers its games."""
    if isinstance(bot, Network):
        return [bot.bot("pilot", game, 0)]
    bots = [load_for(game, bot, int(seeds[0]))]
    if bots[0].stateful:
        bots.append(load_for(game, bot, int(seeds[0]) ^ 1))
    return [each.player(len(seeds)) for each in bots]


class Referee:
    """Notes how each game of `play_games` ends."""

    def __init__(self, game: Game, games: int) -> None:
        self.leads, self.hollow = np.zeros(games), np.zeros(games, np.int8)
        self._counts_turns = not game.hollow_wins(np.zeros(0, game.core.state))
        self._turns, self._mover = np.zeros((games, 2), int), np.full(games, -1)

    def on_step(self, step: Step) -> None:
        if self._counts_turns:
            games, movers = step.games[step.live], step.out.player[step.live]
            self._turns[games, movers] += movers != self._mover[games]
            self._mover[games] = movers

    def on_end(self, batch: Batch, rows: Array, games: Array) -> None:
        states = batch.get_state(rows).records()
        ways = [*batch.game.hollow_wins(states).values()][:_MOST_WAYS]
        ways = ways or [self._turns[games, (states["winner"] == 0).astype(int)] < 3]
        is_won = np.isin(states["winner"], (0, 1))
        self.hollow[games] = sum((way & is_won) << bit for bit, way in enumerate(ways))
        self.leads[games] = batch.lead()[rows]


@functools.lru_cache(4)
def _table(kind: type[Game], config: str) -> Game:
    """Reading a config takes as long as a hundred games."""
    return kind(json.loads(config), source="the decks together")


def _play(kind: type[Game], bot: Any, config: str, pairs: Array, chance: np.random.SeedSequence) -> Array:
    """Three small numbers a game, for seat 0 in the even games and for seat 1 in the odd ones."""
    table, rng = _table(kind, config), np.random.default_rng(chance)
    seeds = np.repeat(rng.integers(2**63, size=len(pairs), dtype=np.uint64), 2)[: len(pairs)]
    players, referee = players_of(table, bot, seeds), Referee(table, len(pairs))
    start, is_odd = deal_from(table, pairs, seeds), np.arange(len(pairs)) % 2
    points = play_games(
        table, players, seeds, rng, start=start, on_step=referee.on_step, on_end=referee.on_end
    ).points
    points = points if len(players) == 2 else np.where(is_odd, 1 - points, points)
    leads = (np.where(is_odd, -referee.leads, referee.leads).clip(-3, 3) * _LEAD_STEPS).round()
    return np.column_stack([2 * points, leads, referee.hollow]).astype(np.int8)


def _digest(*parts: object) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part if isinstance(part, bytes) else repr(part).encode())
    return digest.hexdigest()[:32]
