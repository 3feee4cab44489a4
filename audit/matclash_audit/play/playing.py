"""Playing games side by side into a log. It copes with games that stick, or never end."""

import math
from collections.abc import Sequence

import numpy as np

from matclash_agents.bots.bot import Bot, HeuristicBot, Player
from matclash_agents.bots.checkpoint import NoFittingBot
from matclash_agents.bots.general import GeneralNetwork
from matclash_agents.bots.loading import read_shipped
from matclash_agents.bots.network import Network
from matclash_agents.evaluation.matches import Step, play_games
from matclash_audit.estimates import points_for
from matclash_audit.play.log import STUCK, Log
from matclash_env.batch import Batch, BatchStep
from matclash_env.core.game import Game
from matclash_env.core.state import NOBODY, Array

LONGEST_GAME = 5000
"""A game is cut off after this many steps, and counts as a draw."""
_GAMES_AT_ONCE = 4096
_FIRST_GAMES = 32


def bot_of(game: Game, network: Network | None) -> Bot:
    """With no network, the game's heuristic."""
    return HeuristicBot("heuristic", game, 0) if network is None else network.bot("ppo", game, 0)


def shipped_weights(game: Game, bot: str = "ppo") -> Network | GeneralNetwork | None:
    """Those of `ppo` or `general`, if the game ships any that fit these cards."""
    try:
        weights = read_shipped(game, bot).network
    except NoFittingBot:
        return None
    return weights if isinstance(weights, Network | GeneralNetwork) else None


class Stubborn(Player):
    """Each game's players keep to one random order of preference, which walks into any loop that is there."""

    def __init__(self, game: Game, rng: np.random.Generator) -> None:
        self._orders = 1 + rng.random((1024, len(game.action_names)))

    def weigh(
        self, batch: Batch, out: BatchStep, rows: Array, games: Array, rng: np.random.Generator
    ) -> Array:
        return only_the_best(self._orders[games % len(self._orders)] * out.action_mask[rows])


def only_the_best(merits: Array) -> Array:
    weights: Array = (merits == merits.max(axis=1, keepdims=True)).astype(np.float32)
    return weights


def new_deals(rng: np.random.Generator, count: int) -> Array:
    return rng.integers(2**63, size=count, dtype=np.uint64)


def self_play(game: Game, player: Player, steps: int, rng: np.random.Generator, most: int = 2**20) -> Log:
    """Whole games of a player against itself: about `steps` steps, or `most` games if that is sooner."""
    logs = [_play(game, [player], new_deals(rng, _FIRST_GAMES), rng, LONGEST_GAME)]
    while True:
        games, spent = sum(map(len, logs)), sum(max(len(log.action), len(log)) for log in logs)
        # A few games say little about the longest ones, so the numbers grow by stages.
        count = min(math.ceil(1.02 * (steps - spent) * games / spent), most - games, 64 * games)
        if count <= 0:
            return Log.joined(logs)
        logs.append(_play(game, [player], new_deals(rng, count), rng, LONGEST_GAME, games))


def play_deals(game: Game, player: Player, seeds: Array, rng: np.random.Generator) -> Log:
    """A player against itself, once on each deal."""
    return _play(game, [player], seeds, rng, LONGEST_GAME)


def play_match(
    game: Game, players: Sequence[Player], seeds: Array, rng: np.random.Generator, usual_steps: float
) -> tuple[Log, Array]:
    """Each deal from both seats. Returns the first player's points too, with a row a deal."""
    # A game far longer than usual is cut off as a draw, so that a loop cannot eat the budget.
    log = _play(game, players, np.repeat(seeds, 2), rng, min(int(15 * usual_steps) + 100, LONGEST_GAME))
    return log, points_for(match_returns(log))


def match_returns(log: Log) -> Array:
    """The first player's, with a row a deal."""
    return log.returns(np.arange(len(log)) % 2).reshape(-1, 2)


def _play(
    game: Game,
    players: Sequence[Player],
    seeds: Array,
    rng: np.random.Generator,
    longest: int,
    first: int = 0,
) -> Log:
    logs = []
    for at in range(0, len(seeds), _GAMES_AT_ONCE):
        deals, steps = seeds[at : at + _GAMES_AT_ONCE], list[list[Array]]()
        stuck, out_of_space = np.zeros((2, len(deals)), bool)

        def note(step: Step, steps: list[list[Array]] = steps, stuck: Array = stuck) -> None:
            masks, choices = step.out.action_mask, np.count_nonzero(step.out.action_mask, axis=1)
            stuck[step.games[step.live & (choices == 0)]] = True
            columns = (
                step.games,
                step.actions.astype(np.int16),
                step.out.player,
                choices > 1,
                step.batch.lead(),
            )
            moving = step.live & (choices > 0)
            steps.append([column[moving] for column in (*columns, np.packbits(masks, axis=1))])

        guarded = [_Guarded(player, first + at, out_of_space) for player in players]
        played = play_games(
            game, guarded, deals, rng, longest=longest, on_step=note, threads=1, on_illegal="forfeit"
        )
        winner = (np.arange(len(deals)) % len(players)) ^ (played.points == 0)
        winner = np.where(stuck | (played.points == 0.5), NOBODY, winner).astype(np.int8)
        game_of, *by_step = (np.concatenate(column) for column in zip(*steps, strict=True))
        order, lengths = np.argsort(game_of, kind="stable"), np.bincount(game_of, minlength=len(deals))
        how = np.where(stuck, STUCK, played.how)
        paid = np.abs(played.returns) * np.select([winner == 0, winner == 1], [1, -1])
        by_game = deals, lengths, winner, paid, how, out_of_space
        logs.append(Log(*by_game, *(column[order] for column in by_step)))
    return Log.joined(logs)


class _Guarded(Player):
    """Marks each game in which an observation leaves its space, and shows the player one that is inside."""

    def __init__(self, player: Player, first_game: int, out_of_space: Array) -> None:
        self._player, self._first_game, self._out_of_space = player, first_game, out_of_space

    def choose(
        self, batch: Batch, out: BatchStep, rows: Array, rng: np.random.Generator, games: Array | None = None
    ) -> Array:
        assert games is not None
        layout, seen = batch.game.layout, out.observation[rows]
        if not (inside := (seen >= layout.low) & (seen <= layout.high)).all():
            self._out_of_space[games[rows[~inside.all(axis=1)]]] = True
            out.observation[rows] = np.nan_to_num(seen).clip(layout.low, layout.high)
        return self._player.choose(batch, out, rows, rng, self._first_game + games)
