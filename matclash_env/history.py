"""What each seat has seen and done. An env only logs its moves, and they are replayed when somebody asks."""

import copy
import json
from typing import Any, NamedTuple

import numpy as np

from matclash_env.core.game import Game
from matclash_env.core.state import FORFEIT, Array, as_record, finish, header_of, is_over, other
from matclash_env.kernels.drivers import kernels_of
from matclash_env.kernels.recall import FRESH, NO_MOVE, remember_kernel
from matclash_env.render.words import player


class Event(NamedTuple):
    """The deal or one decision, as one seat knows it, and what the seat saw afterwards."""

    action: str | None
    """The seat's own, or None."""
    text: str
    view: str
    """As JSON."""
    observation: bytes


class Position(NamedTuple):
    """An entry of the log that no move leads to: a deal, a state that was set, or a redeal."""

    state: bytes
    redealt_for: int | None = None
    """The seat that notices nothing. Any other's history starts again here."""


class Played(NamedTuple):
    """An entry of the log for a move whose chance did not come from the state's generator."""

    action: int
    state: bytes
    """After it."""


def _move(game: Game, tables: Array, state: Array, entry: int | Played) -> int:
    """Returns the action."""
    if isinstance(entry, Played):
        state[:] = np.frombuffer(entry.state, np.uint8)
        return entry.action
    kernels_of(game.core).move(state, tables, entry)
    return entry


class _Told(NamedTuple):
    entries: int = 0
    state: bytes = b""
    events: tuple[Event, ...] = ()


class _Recall:
    """Both seats' information states, after so many entries of a log. Its arrays have one row."""

    def __init__(self, game: Game) -> None:
        self.entries = 0
        self.keys, self._states = (
            np.zeros((1, 2), np.uint64),
            np.zeros((1, game.core.state.itemsize), np.uint8),
        )
        self._seen, self._mask = (
            np.empty((2, 1, game.layout.size), np.float32),
            np.empty(len(game.slots), np.int8),
        )
        self._actions, self._movers = np.empty(1, np.int64), np.empty(1, np.int8)

    def copy(self) -> "_Recall":
        twin = copy.copy(self)
        vars(twin).update((name, part.copy()) for name, part in vars(self).items() if name != "entries")
        return twin

    def follow(self, game: Game, tables: Array, entry: Any) -> None:
        kernels, state = kernels_of(game.core), self._states[0]
        self._actions[0] = NO_MOVE
        if isinstance(entry, Position):
            state[:] = np.frombuffer(entry.state, np.uint8)
            self.keys[0, [seat != entry.redealt_for for seat in range(2)]] = FRESH
        else:
            self._actions[0], self._movers[0] = FORFEIT, (mover := header_of(state)[1])
            if entry == FORFEIT:
                finish(as_record(state, game.core.state), other(mover), FORFEIT, game.max_payoff)
            else:
                self._actions[0] = _move(game, tables, state, entry)
        for seat in (0, 1):
            kernels.look(state, tables, seat, self._seen[seat, 0], self._mask)
        remember_kernel()(
            self.keys, self._seen, self._states, self._actions, self._movers, game.actions_are_public
        )
        self.entries += 1


class History:
    __slots__ = ("_recall", "_told", "log")

    def __init__(self, log: list[Any]) -> None:
        self.log = log
        """A Position, then action indices, Played moves, FORFEIT and more Positions."""
        self._told = [_NOTHING, _NOTHING]
        self._recall: _Recall | None = None

    def copy(self) -> "History":
        twin = History(self.log.copy())
        twin._told = self._told.copy()
        twin._recall = self._recall and self._recall.copy()
        return twin

    def __deepcopy__(self, memo: object) -> "History":
        return self.copy()

    def information_state(self, game: Game, tables: Array, seat: int) -> int:
        recall = self._recall = self._recall or _Recall(game)
        for entry in self.log[recall.entries :]:
            recall.follow(game, tables, entry)
        return int(recall.keys.item(seat))

    def events(self, game: Game, tables: Array, seat: int) -> tuple[Event, ...]:
        told, kernels = self._told[seat], kernels_of(game.core)
        events, state = list(told.events), np.frombuffer(bytearray(told.state), np.uint8)
        observation, mask = np.empty(game.layout.size, np.float32), np.empty(len(game.slots), np.int8)
        for entry in self.log[told.entries :]:
            action = None
            if isinstance(entry, Position):
                state = np.frombuffer(bytearray(entry.state), np.uint8)
                if entry.redealt_for == seat:
                    continue
                s, events = as_record(state, game.core.state), []
                text = game.introduce(s, (seat,)) if s.steps == 0 and not is_over(s) else ""
            else:
                before, s = as_record(state.copy(), game.core.state), as_record(state, game.core.state)
                mover = int(before.to_move)
                if entry == FORFEIT:
                    finish(s, other(mover), FORFEIT, game.max_payoff)
                    text = f"{player(mover)} forfeits."
                else:
                    name = game.action_names[_move(game, tables, state, entry)]
                    text = game.narrate(before, game.slots[name], s, (seat,))
                    action = name if mover == seat else None
            kernels.look(state, tables, seat, observation, mask)
            events.append(
                Event(action, text, json.dumps(game.full_view(s, seat, mask)), observation.tobytes())
            )
        self._told[seat] = _Told(len(self.log), state.tobytes(), tuple(events))
        return self._told[seat].events

    def steps(self, game: Game, tables: Array, seat: int) -> list[tuple[int, Array]]:
        """Each position since the seat's history began, after the action that led to it, or NO_MOVE."""
        steps: list[tuple[int, Array]] = []
        for entry in self.log:
            if isinstance(entry, Position):
                state = np.frombuffer(entry.state, np.uint8)
                if entry.redealt_for == seat:
                    steps[-1] = steps[-1][0], state
                else:
                    steps = [(NO_MOVE, state)]
            elif entry != FORFEIT:
                state = steps[-1][1].copy()
                steps.append((_move(game, tables, state, entry), state))
        return steps

    def states(self, game: Game, tables: Array, seat: int) -> Array:
        return np.array([state for _, state in self.steps(game, tables, seat)])


_NOTHING = _Told()
