"""The moves of a position, each played out by one bot in both seats, on the same redeals and dice."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from matclash_agents.bots.belief import Beliefs
from matclash_agents.bots.bot import Bot
from matclash_agents.bots.compiled.choices import split_forced
from matclash_env.aec import GameEnv
from matclash_env.batch import Batch
from matclash_env.batch_state import BatchState
from matclash_env.core.state import Array

LINE_LENGTH = 64
_DICE = 256
_LONGEST = 5000
"""A game that a deck lets go on for longer counts as a draw."""
_ROWS_WORTH_DROPPING = 64


class Horizon(NamedTuple):
    """When the value head stands in for the result. With a bot that has none, playouts go to the end.

    Only the mover's own values count: the opponent's know nothing of the mover's cards.
    """

    steps: int
    """From this step on, the value at each of the mover's choices takes `share` of the weight left."""
    share: float = 1
    choices: int = 1
    """The last of so many choices takes it all."""


TO_THE_END = Horizon(_LONGEST)
FIVE_CHOICES = Horizon(0, 0.3, 5)


class Position(NamedTuple):
    state: BatchState
    """Of one row. It is looked at only after a redeal, so no playout knows a hidden card."""
    moves: list[str]
    seeds: Array
    """Of the redeals, for the seat to move."""


@dataclass(frozen=True)
class Playouts:
    """The arrays have a row for each move, and a column for each redeal."""

    moves: list[str]
    seeds: Array
    """For `env.redeal`, one for each column."""
    points: Array
    """The mover's: 1 for a win of the game's largest payoff, and a half for a draw."""
    how: Array
    """An index of the game's endings, or -1 where it was cut off."""
    steps: Array
    lines: Array
    """The first actions of each playout, and -1 after its end."""

    @property
    def chances(self) -> dict[str, float]:
        return dict(zip(self.moves, self.points.mean(axis=1).tolist(), strict=True))

    def beats(self, move: str, rival: str, margin: float, errors: float) -> bool:
        """Whether the move wins more often by `margin`, and by so many standard errors."""
        gains = self.points[self.moves.index(move)] - self.points[self.moves.index(rival)]
        return bool(gains.mean() >= max(margin, errors * gains.std(ddof=1) / len(gains) ** 0.5))


class Analyst:
    """Plays out an env's moves, on redeals that are weighted by what the opponent's play has told."""

    def __init__(self, bot: Bot) -> None:
        self.bot, self.beliefs = bot, Beliefs(bot)

    def play_out(
        self,
        env: GameEnv,
        moves: list[str],
        redeals: int,
        rng: np.random.Generator,
        horizon: Horizon = TO_THE_END,
    ) -> Playouts:
        batch, state = Batch(env.game, 1), env.get_state()
        seeds = self.beliefs.of(env, batch).redeal_seeds(batch, state, redeals, rng)
        return play_out_each(self.bot, batch, [Position(state, moves, seeds)], rng, horizon)[0]


def play_out_each(
    bot: Bot, batch: Batch, positions: Sequence[Position], rng: np.random.Generator, horizon: Horizon
) -> list[Playouts]:
    """All in `batch`, whose games are lost. The positions have the same number of redeals."""
    redeals, counts = len(positions[0].seeds), [len(each.moves) for each in positions]
    seats = _deal(batch, positions)
    first_moves = [batch.action_names.index(move) for each in positions for move in each.moves]
    actions, size = np.repeat(first_moves, redeals), len(seats)
    points, weight_left, choices = np.full(size, 0.5), np.ones(size), np.zeros(size, np.int64)
    how, steps = np.full(size, -1), np.zeros(size, np.int64)
    lines = np.full((size, LINE_LENGTH), -1, np.int32)
    # Each seat's nth choice meets the same die after every move, which takes luck out of the differences.
    dice, thrown = rng.random((redeals, 2, _DICE), np.float32), np.zeros((size, 2), np.int64)
    playouts, live = np.arange(size), np.ones(size, bool)

    def score(which: Array, returns: Array, shares: Array | float) -> None:
        weights = weight_left[which] * shares
        points[which] += weights * returns.clip(-1, 1) / 2
        weight_left[which] -= weights

    for step in range(_LONGEST):
        if step < LINE_LENGTH:
            lines[playouts[live], step] = actions[live]
        steps[playouts[live]] += 1
        out = batch.step(actions, restart=False)
        if len(ended := np.flatnonzero(live & (out.how >= 0))):
            over = playouts[ended]
            score(over, out.rewards[ended, seats[over]] / batch.game.max_payoff, 1)
            how[over], live[ended] = out.how[ended], False
        actions, is_choice = split_forced(out.action_mask, np.arange(len(live)))
        if len(rows := np.flatnonzero(live & is_choice)):
            which, movers = playouts[rows], out.player[rows]
            uniforms = dice[which % redeals, movers, thrown[which, movers] % _DICE]
            actions[rows], values = bot.decide(out.observation, out.action_mask, rows, uniforms)
            thrown[which, movers] += 1
            if step >= horizon.steps and values is not None:
                mine = movers == seats[which]
                choices[which[mine]] += 1
                is_last = choices[which[mine]] >= horizon.choices
                score(which[mine], values[mine], np.where(is_last, 1, horizon.share))
                live[rows[mine][is_last]] = False
        if (going_on := int(live.sum())) == 0:
            break
        # Until then, a playout that is done plays on, unasked.
        if len(live) - going_on > max(going_on / 2, _ROWS_WORTH_DROPPING):
            batch.set_state(batch.get_state(live))
            playouts, actions, live = playouts[live], actions[live], live[live]
    by_position = (
        np.split(each.reshape(-1, redeals, *each.shape[1:]), np.cumsum(counts)[:-1])
        for each in (points, how, steps, lines)
    )
    return [
        Playouts(each.moves, each.seeds, *arrays)
        for each, *arrays in zip(positions, *by_position, strict=True)
    ]


def _deal(batch: Batch, positions: Sequence[Position]) -> Array:
    """Fill the batch with a row for each position, move and redeal. Returns each row's mover."""
    roots = positions[0].state[np.zeros(len(positions), np.intp)]
    for row, each in enumerate(positions):
        roots[[row]] = each.state
    sizes = [len(each.moves) * len(each.seeds) for each in positions]
    seats = batch.set_state(roots[np.repeat(np.arange(len(roots)), sizes)]).player
    batch.redeal(seats, np.concatenate([np.tile(each.seeds, len(each.moves)) for each in positions]))
    return seats
