"""Moves of one position played out by a bot in both seats, on shared redeals of the hidden cards."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from matclash_agents.bots.bot import Bot, pick
from matclash_env.batch import Batch
from matclash_env.batch_state import BatchState
from matclash_env.core.state import Array

LINE_LENGTH = 12
_DICE = 256
_LONGEST = 5000
"""A game that a deck lets go on for longer counts as a draw."""


@dataclass(frozen=True)
class Playouts:
    """The arrays have a row for each move, and a column for each redeal."""

    moves: list[str]
    seeds: Array
    """For `env.redeal`, one for each column."""
    points: Array
    """The mover's: 1 for a win, and a half for a draw."""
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


def play_out(
    bot: Bot,
    state: BatchState,
    moves: list[str],
    redeals: int,
    rng: np.random.Generator,
    horizon: int = _LONGEST,
) -> Playouts:
    """Past `horizon` steps, a bot with a value head scores a playout at the mover's next choice."""
    return play_out_each(bot, [state], [moves], redeals, rng, horizon)[0]


def play_out_each(
    bot: Bot,
    states: Sequence[BatchState],
    moves: Sequence[list[str]],
    redeals: int,
    rng: np.random.Generator,
    horizon: int,
) -> list[Playouts]:
    """As `play_out`, for many positions in one batch."""
    counts, batch = [len(each) for each in moves], Batch(bot.game, 1)
    roots, size = states[0][np.zeros(len(states), np.intp)], sum(counts) * redeals
    for row, state in enumerate(states):
        roots[[row]] = state
    seeds, playouts = rng.integers(2**32, size=redeals), np.arange(size)
    seats = batch.set_state(roots[np.repeat(np.arange(len(roots)), np.multiply(counts, redeals))]).player
    batch.redeal(seats, seeds[playouts % redeals])
    actions = np.repeat([bot.game.action_names.index(move) for each in moves for move in each], redeals)
    points, how, steps = np.full(size, 0.5), np.full(size, -1), np.zeros(size, np.int64)
    lines, live = np.full((size, LINE_LENGTH), -1), np.ones(size, bool)
    # Each seat's nth choice meets the same die after every move, which takes luck out of the differences.
    dice, thrown = rng.random((redeals, 2, _DICE)), np.zeros((size, 2), np.int64)
    for step in range(_LONGEST):
        lines[playouts[live], step : step + 1] = actions[live, np.newaxis]
        steps[playouts[live]] += 1
        out = batch.step(actions, restart=False)
        ended = live & (out.how >= 0)
        over = playouts[ended]
        points[over], how[over] = (out.rewards[ended, seats[over]] + 1) / 2, out.how[ended]
        live &= ~ended
        actions = out.action_mask.argmax(axis=1)
        if len(rows := np.flatnonzero(live & (np.count_nonzero(out.action_mask, axis=1) > 1))):
            which, movers = playouts[rows], out.player[rows]
            policy, values = bot.weights_and_values(out.observation[rows], out.action_mask[rows])
            actions[rows] = pick(policy, dice[which % redeals, movers, thrown[which, movers] % _DICE])
            thrown[which, movers] += 1
            if step >= horizon and values is not None:
                mine = movers == seats[which]
                points[which[mine]], live[rows[mine]] = (values[mine].clip(-1, 1) + 1) / 2, False
        if not live.any():
            break
        if live.sum() < 0.6 * len(live):
            batch.set_state(batch.get_state(live))
            playouts, actions, live = playouts[live], actions[live], live[live]
    by_position = (
        np.split(each.reshape(-1, redeals, *each.shape[1:]), np.cumsum(counts)[:-1])
        for each in (points, how, steps, lines)
    )
    return [Playouts(each, seeds, *arrays) for each, *arrays in zip(moves, *by_position, strict=True)]
