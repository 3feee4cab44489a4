"""The compiled drivers: the only code that calls a game's core, for one game or for rows of them.

States and tables cross from Python as plain bytes, which Numba unboxes faster than records.
"""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from matclash_env.core.chance import REDEAL_STREAM, next_seed, start_stream
from matclash_env.core.game import Core
from matclash_env.core.observation import observation_type
from matclash_env.core.state import (
    FORFEIT,
    LINE,
    NOBODY,
    TRUNCATED,
    UNFINISHED,
    Array,
    Record,
    finish,
    is_over,
    other,
    state_type,
)
from matclash_env.jit.compiling import compile_kernel, inlined_rule, rule
from matclash_env.jit.intrinsics import (
    dirty_scratch,
    one_row,
    prefetch,
    record_at,
    record_from,
    scratch,
)
from matclash_env.jit.threads import CHUNK, next_chunk, report_row
from matclash_env.jit.vectors import pack_bits
from matclash_env.kernels.faults import is_sound
from matclash_env.kernels.packing import clear_entries, copy_slots, row_length, scale_slots, type_of_tables

REFUSED = -2
"""What `move` returns for an illegal action; otherwise the seat to move, or NOBODY at the end."""
BROKEN = -3
"""What `move` and `start_one` return when the rules leave a state that no game can be in."""
UNDEALT = -4
"""As a state's `how`: `step` is to deal the game of its seed."""
PLAYING = -1
"""In a checked game's `players` while that row's rules run, so that an error leaves a trace of its row."""
_HOW = state_type().fields["how"][1]  # type: ignore[index]
_GROUP = 8
"""Rows that are moved, then observed, then copied out: a vector read of bytes just written would stall."""
_MOST_SLOTS_ON_THE_STACK = 2**16


@rule
def _clear(array: Array) -> None:
    for index in range(len(array)):
        array[index] = 0


@inlined_rule
def _prefetch_row(table: Array, row: int) -> None:
    size = table.shape[1] * table.itemsize
    for offset in range(0, size, LINE):
        prefetch(table, row * size + offset)


@rule
def _pack(masks: Array, first: int, last: int, bits: Array) -> None:
    """Places `first` to `last` of the flattened masks, as bits."""
    whole = last - (last - first) % 32
    for place in range(first, whole, 32):
        pack_bits(masks, place, bits)
    for place in range(whole, last):
        mark = masks[place // masks.shape[1], place % masks.shape[1]] != 0
        bits[place >> 3] = (bits[place >> 3] if place & 7 else 0) | mark << (place & 7)


@rule
def _is_legal(bits: Array, width: int, row: int, action: int) -> bool:
    place = row * width + action
    return bool(0 <= action < width and bits[np.uint64(place >> 3)] >> (place & 7) & 1)


@rule
def _ending_index(s: Record, t: Record) -> int:
    """`how` as an index of `Game.all_endings`."""
    if s.how == FORFEIT:
        return int(t.endings)
    return int(t.endings + 1 if s.how == TRUNCATED else s.how)


def _showing(core: Core, most: int) -> Any:
    """A rule that writes what is seen in up to `most` rows of `states`, from `first` on."""
    state_type, legal, observe = core.state, core.legal, core.observe
    record, entry_type = observation_type(core.fields, core.entry_type), core.entry_type
    slot_count, is_whole = core.action_slots, entry_type is np.int16
    entries_a_row, marks_a_row = row_length(core.entry_slots, entry_type), row_length(slot_count, np.int8)
    all_entries, all_marks = most * entries_a_row, most * marks_a_row

    def show(
        states: Array,
        first: int,
        rows: int,
        t: Record,
        seats: Array,
        floats: Array,
        wholes: Array,
        masks: Array,
    ) -> None:
        """With no `seats`, for those to move. Observations go to `wholes`, unless its rows are empty."""
        entries, marks = dirty_scratch(all_entries, entry_type), scratch(all_marks, np.int8)
        clear_entries(entries, entries_a_row, most, t)
        for row in range(rows):
            s = record_at(states[np.uint64(first + row)], state_type)
            seat = seats[np.uint64(first + row)] if len(seats) else s.to_move
            # `& 1` tells the compiler that no index by seat is negative.
            observe(s, t.rules, seat & 1, record_from(entries, row * entries_a_row, record))
            if seat == s.to_move and not is_over(s):
                legal(s, t.rules, marks[row * marks_a_row : row * marks_a_row + slot_count])
            if most > 1:  # The next group's, a little at a time.
                _prefetch_row(floats, first + most + row)
                _prefetch_row(wholes, first + most + row)
                _prefetch_row(masks, first + most + row)
        # With a constant for the usual number of rows, the loops over them are unrolled.
        if rows == most:
            copy_out(entries, marks, most, t, floats, wholes, masks, first)
        else:
            copy_out(entries, marks, rows, t, floats, wholes, masks, first)

    @inlined_rule
    def copy_out(
        entries: Array,
        marks: Array,
        rows: int,
        t: Record,
        floats: Array,
        wholes: Array,
        masks: Array,
        first: int,
    ) -> None:
        if wholes.shape[1] == 0:
            scale_slots(entries, entries_a_row, rows, t.entries, t.entry_scale, floats, first)
        elif is_whole:
            copy_slots(entries, entries_a_row, rows, t.entries, wholes, first)
        else:
            scale_slots(entries, entries_a_row, rows, t.entries, t.entry_steps, wholes, first)
        copy_slots(marks, marks_a_row, rows, t.actions, masks, first)

    return inlined_rule(show)


class Kernels:
    """One core's kernels. Each is compiled, or loaded from the cache, when it is first used."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self.dispatchers: dict[str, Any] = {}
        self._types = core.state, type_of_tables(core)
        reset, apply = core.reset, core.apply

        def deal(s: Record, t: Record, seed: np.uint64) -> bool:
            s.seed = seed
            start_stream(s, 0)
            finish(s, NOBODY, UNFINISHED)
            reset(s, t.rules)
            return is_sound(s, t)

        def play(s: Record, t: Record, action: int) -> bool:
            apply(s, t.rules, np.int64(t.actions.slot[np.uint64(action)]))  # type: ignore[arg-type]
            s.steps += 1
            sound = is_sound(s, t)
            if s.steps >= t.step_limit and sound and not is_over(s):
                finish(s, NOBODY, TRUNCATED)
            return sound

        self.deal_and_play = self._deal, self._play = rule(deal), inlined_rule(play)

    def _compile(self, function: Callable[..., Any], signature: str) -> Any:
        name = f"{self._core.name}.{function.__name__}"
        return compile_kernel(function, signature, name, of_game=True, checked=self._core.is_checked)

    def _compile_direct(self, function: Callable[..., Any], signature: str) -> Any:
        """With no check of the arguments' types, which for one game takes longer than the work."""
        kernel = self._compile(function, signature)
        self.dispatchers[function.__name__] = kernel  # It owns the machine code.
        return kernel.get_overload(kernel.signatures[0])

    @functools.cached_property
    def start_one(self) -> Any:
        """`(state, tables, seed, following)`: deal the seed's game, or the next. Returns the seat to move."""
        state_type, tables_type = self._types
        deal = self._deal

        def start_one(state: Array, tables: Array, seed: np.uint64, following: bool) -> int:
            _clear(state)
            s = record_at(state, state_type)
            sound = deal(s, record_at(tables, tables_type), next_seed(seed) if following else seed)
            return int(s.to_move) if sound else BROKEN

        return self._compile_direct(start_one, "i8(u1[::1], u1[::1], u8, b1)")

    @functools.cached_property
    def move(self) -> Any:
        """`(state, tables, action)`: check and play one action of one game."""
        state_type, tables_type = self._types
        legal, slot_count, play = self._core.legal, self._core.action_slots, self._play

        def move(state: Array, tables: Array, action: int) -> int:
            s, t = record_at(state, state_type), record_at(tables, tables_type)
            slots = scratch(slot_count, np.int8)
            legal(s, t.rules, slots)
            if not (0 <= action < np.int64(t.actions.length) and slots[t.actions.slot[action]]):
                return REFUSED
            if not play(s, t, action):
                return BROKEN
            return NOBODY if is_over(s) else int(s.to_move)

        return self._compile_direct(move, "i8(u1[::1], u1[::1], i8)")

    @functools.cached_property
    def look(self) -> Any:
        """`(state, tables, seat, observation, mask)`: what one seat sees of one game."""
        tables_type, show = self._types[1], _showing(self._core, 1)

        def look(state: Array, tables: Array, seat: int, observation: Array, mask: Array) -> None:
            t, seats, no_wholes = (
                record_at(tables, tables_type),
                scratch(1, np.int64),
                scratch(1, np.int16)[:0],
            )
            seats[0] = seat
            show(one_row(state), 0, 1, t, seats, one_row(observation), one_row(no_wholes), one_row(mask))

        return self._compile_direct(look, "void(u1[::1], u1[::1], i8, f4[::1], i1[::1])")

    @functools.cached_property
    def step(self) -> Any:
        """Play `actions`, if there are any, and write what the seats to move see, or else `seats`.

        An action outside the bits of `legal` forfeits. `share_rows` gives the last two arguments, and
        hears of a row whose rules are broken.
        """
        state_type, tables_type = self._types
        slots = max(self._core.entry_slots, self._core.action_slots)
        most = min(_GROUP, _MOST_SLOTS_ON_THE_STACK // slots)
        deal, play, show = self._deal, self._play, _showing(self._core, most)
        state_size, is_checked = state_type.itemsize, self._core.is_checked

        def step(
            states: Array,
            tables: Array,
            actions: Array,
            seats: Array,
            restart: bool,
            legal: Array,
            floats: Array,
            wholes: Array,
            masks: Array,
            players: Array,
            rewards: Array,
            terminated: Array,
            truncated: Array,
            hows: Array,
            shared: Array,
            leads: bool,
        ) -> None:
            t = record_at(tables, tables_type)
            width = masks.shape[1]
            chunk = next_chunk(shared, leads, len(states), -1)
            while chunk >= 0:
                first, last = chunk * CHUNK, min((chunk + 1) * CHUNK, len(states))
                for row in range(np.uint64(first), np.uint64(last)):
                    rewards[row, 0] = rewards[row, 1] = 0
                    terminated[row] = truncated[row] = False
                    hows[row] = UNFINISHED
                for group in range(first, last, most):
                    rows, sound = min(most, last - group), True
                    for row in range(np.uint64(group), np.uint64(group + rows)):
                        ahead = np.int64(row) + _GROUP
                        for line in range(t.busy_lines.count):
                            prefetch(states, ahead * state_size + t.busy_lines.offsets[line])
                        s = record_at(states[row], state_type)
                        if is_checked:
                            players[row] = PLAYING
                        moves = len(actions) > 0 and not is_over(s)
                        if moves:
                            if _is_legal(legal, width, np.int64(row), actions[row]):  # type: ignore[arg-type]
                                sound = play(s, t, actions[row])
                            else:
                                finish(s, other(s.to_move), FORFEIT, t.max_payoff)
                        if is_over(s) and sound:
                            if moves or not restart:
                                hows[row] = _ending_index(s, t)
                                truncated[row], terminated[row] = s.how == TRUNCATED, s.how != TRUNCATED
                            if moves and s.winner != NOBODY:
                                rewards[row, s.winner & 1] = s["_payoff"]
                                rewards[row, other(s.winner) & 1] = -s["_payoff"]
                            if restart:
                                seed = s.seed if s.how == UNDEALT else next_seed(s.seed)
                                _clear(states[row, : t.used_state_bytes])
                                sound = deal(s, t, seed)
                        if not sound:
                            report_row(shared, np.int64(row))  # type: ignore[arg-type]
                            break
                        players[row] = s.to_move
                    if not sound:
                        break
                    show(states, group, rows, t, seats, floats, wholes, masks)
                if len(seats) == 0:
                    _pack(masks, first * width, last * width, legal)
                chunk = next_chunk(shared, leads, len(states), chunk)

        return self._compile_direct(
            step,
            "void(u1[:,::1], u1[::1], i8[::1], i8[::1], b1, u1[::1], f4[:,::1], i2[:,::1], i1[:,::1],"
            " i1[::1], f4[:,::1], b1[::1], b1[::1], i1[::1], i8[::1], b1)",
        )

    @functools.cached_property
    def redeal(self) -> Any:
        """`(states, tables, seats, seeds)`: redeal what each row's seat cannot see."""
        state_type, tables_type = self._types
        redeal_hidden = self._core.redeal

        def redeal(states: Array, tables: Array, seats: Array, seeds: Array) -> None:
            t = record_at(tables, tables_type)
            for row in range(len(states)):
                s = record_at(states[row], state_type)
                s.seed = seeds[row]
                start_stream(s, REDEAL_STREAM)
                redeal_hidden(s, t.rules, seats[row])

        return self._compile(redeal, "void(u1[:,::1], u1[::1], i8[::1], u8[::1])")

    @functools.cached_property
    def leads(self) -> Any:
        """`(states, tables, out)`: player 0's lead in each row."""
        state_type, tables_type = self._types
        lead = self._core.lead

        def leads(states: Array, tables: Array, out: Array) -> None:
            t = record_at(tables, tables_type)
            for row in range(len(states)):
                out[row] = lead(record_at(states[row], state_type), t.rules)

        return self._compile(leads, "void(u1[:,::1], u1[::1], f4[::1])")

    @functools.cached_property
    def advise(self) -> Any:
        """`(observations, masks, tables, out)`: the heuristic's merit of each action in each row."""
        core, tables_type = self._core, self._types[1]
        record, heuristic = observation_type(core.fields), core.heuristic
        entry_count, slot_count = core.entry_slots, core.action_slots

        def advise(observations: Array, masks: Array, tables: Array, out: Array) -> None:
            t = record_at(tables, tables_type)
            entries = scratch(entry_count, np.float32)
            slots, merit = scratch(slot_count, np.int8), scratch(slot_count, np.float64)
            o = record_at(entries, record)
            for row in range(len(observations)):
                for index in range(observations.shape[1]):
                    entries[t.entries.slot[index]] = observations[row, index] / t.entry_scale[index]
                for action in range(masks.shape[1]):
                    slots[t.actions.slot[action]] = masks[row, action]
                _clear(merit)
                heuristic(o, t.rules, slots, merit)
                for action in range(masks.shape[1]):
                    out[row, action] = merit[t.actions.slot[action]]

        return self._compile(advise, "void(f4[:,::1], i1[:,::1], u1[::1], f8[:,::1])")


@functools.cache
def kernels_of(core: Core) -> Kernels:
    return Kernels(core)


def _first_illegal(actions: Array, legal: Array, width: int, states: Array) -> int:
    for row in range(len(actions)):
        if not _is_legal(legal, width, row, actions[row]) and np.int8(states[row, _HOW]) == UNFINISHED:
            return row
    return -1


@functools.cache
def first_illegal_kernel() -> Any:
    """`(actions, legal, width, states)`: the first unfinished row whose action is not legal, or -1."""
    return compile_kernel(_first_illegal, "i8(i8[::1], u1[::1], i8, u1[:,::1])", "first_illegal")
