"""What happens, step by step, in the playouts of two moves."""

import numpy as np

from matclash_agents.bots.playouts import Playouts
from matclash_app.reasons.gains import AT_ONCE, EVER, NO_CARD, gains_of
from matclash_app.reasons.reason import Event
from matclash_env.batch import Batch
from matclash_env.batch_state import BatchState
from matclash_env.core.state import Array

BEST, TEMPTING = range(2)
_MOST_CUT_SHORT = 0.02


class Traces:
    """Of playouts of the best move and the tempting one. The arrays' axes are step, move and redeal.

    The playouts' lines are played again, which needs no bot.
    """

    def __init__(self, state: BatchState, playouts: Playouts) -> None:
        self.game, self.playouts, self.gains = state.game, playouts, gains_of(state.game)
        self.seat = int(state.player[0])
        self.leads: Array = playouts.points[BEST] - playouts.points[TEMPTING]
        """What the best move wins more, on each redeal."""
        lines = np.moveaxis(playouts.lines, -1, 0)
        self.actions = lines[: playouts.steps.max()]
        self.is_played = self.actions >= 0

        batch = Batch(self.game, 1, threads=1)
        batch.set_state(state[np.zeros(playouts.points.size, np.intp)])
        out = batch.redeal(self.seat, np.tile(playouts.seeds, 2))
        before = batch.get_state().records()
        changes: dict[str, list[Array]] = {name: [] for name in self.gains.by_name}
        movers, used, ticks = [], [], []
        for step in self.actions:
            actions = np.where(step.ravel() >= 0, step.ravel(), out.action_mask.argmax(axis=1))
            out = batch.step(actions, out=out, restart=False)
            after = batch.get_state().records()
            for name, gain in self.gains.by_name.items():
                changes[name].append(gain.change(before, after).astype(np.int16))
            movers.append(before["to_move"].copy())
            used.append(self.gains.used(before, actions))
            ticks.append(self.gains.clock(after) != self.gains.clock(before))
            before = after

        shape = self.actions.shape
        self._changes = {name: np.reshape(steps, (*shape, 2)) for name, steps in changes.items()}
        self.is_mine = np.reshape(movers, shape) == self.seat
        self._used = np.where(self.is_played, np.reshape(used, shape), NO_CARD)
        self.spent = np.where(self.is_played, self.gains.spent(self.actions), NO_CARD)
        turns_over = np.reshape(ticks, shape).cumsum(axis=0)
        self._turns = turns_over - np.reshape(ticks, shape)
        is_ended = (playouts.how >= 0) & (playouts.steps <= len(lines))
        self._turns_seen = np.where(is_ended, EVER, turns_over[-1])

    def number_of(self, card: str | None) -> int:
        return NO_CARD if card is None else list(self.game.card_names).index(card)

    def seen_through(self, turns: int) -> Array:
        """By move and redeal: whether the line is long enough to tell what happens in so many turns."""
        return np.asarray(self._turns_seen >= turns)

    def covers(self, turns: int) -> bool:
        return bool(self.seen_through(turns).mean() >= 1 - _MOST_CUT_SHORT)

    def within(self, turns: int) -> Array:
        """Which steps fall in so many turns."""
        inside: Array = self.is_played & (self._turns < turns)
        inside[0] |= turns == AT_ONCE
        return inside

    def changes(self, event: Event) -> Array:
        """What each step adds to the event's gain."""
        seat = self.seat if event.side == "you" else 1 - self.seat
        changes: Array = self._changes[event.gain][..., seat] * self.within(event.turns)
        if event.card is None:
            return changes
        is_its = self.causes(event.side) == self.number_of(event.card)
        return np.asarray(changes * (is_its | (changes < 0)))

    def hits(self, event: Event) -> Array:
        """By move and redeal: whether the event happens."""
        totals = self.changes(event).sum(axis=0)
        return np.asarray(totals == event.amount if event.exactly else totals >= event.amount)

    def causes(self, side: str) -> Array:
        """At each step, the last card that the side has used."""
        used = np.where(self.is_mine == (side == "you"), self._used, NO_CARD)
        steps = np.where(used != NO_CARD, np.arange(len(used))[:, np.newaxis, np.newaxis], 0)
        return np.take_along_axis(used, np.maximum.accumulate(steps), axis=0)
