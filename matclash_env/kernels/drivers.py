"""The compiled drivers: the only code that calls a game's core, for one game or for rows of them.

States and tables cross from Python as plain bytes, which Numba unboxes faster than records.
"""

import functools
from collections.abc import Callable, Iterator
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
from matclash_env.jit.intrinsics import BLOCK, dirty_scratch, pack_bits, prefetch, record_at, scratch
from matclash_env.jit.threads import CHUNK, next_chunk, report_row
from matclash_env.kernels.faults import is_sound
from matclash_env.kernels.packing import (
    copy_entries,
    copy_flat,
    copy_slots,
    copy_whole_entries,
    round_entries,
    scale_flat,
    type_of_tables,
)

REFUSED = -2
"""What `move` returns for an illegal action; otherwise the seat to move, or NOBODY at the end."""
BROKEN = -3
"""What `move` and `start_one` return when the rules leave a state that no game can be in."""
UNDEALT = -4
"""As a state's `how`: `step` is to deal the game of its seed."""
_HOW = state_type().fields["how"][1]  # type: ignore[index]
_GROUP, _BUSY_BYTES, _BUSY_LINES = 8, 96, 16


def _busy_offsets(state: np.dtype[np.void]) -> tuple[int, ...]:
    """What to fetch ahead of a step: states lie too far apart for the processor to foresee.

    Arrays have room for any deck, and a usual one fills only the start of each row.
    """

    def rows(dtype: np.dtype[Any], start: int) -> Iterator[range]:
        if dtype.fields:
            for name, (part, offset, *_) in dtype.fields.items():
                if name != "_padding":
                    yield from rows(part, start + offset)
        elif dtype.shape and (dtype.ndim > 1 or dtype.base.fields):
            row = np.dtype((dtype.base, dtype.shape[1:]))
            for number in range(min(dtype.shape[0], 2)):
                yield from rows(row, start + number * row.itemsize)
        else:
            yield range(start, start + min(dtype.itemsize, _BUSY_BYTES))

    lines = {offset - offset % LINE for row in rows(state, 0) for offset in row}
    return tuple(sorted(lines)[:_BUSY_LINES])


@rule
def _clear(array: Array) -> None:
    for index in range(len(array)):
        array[index] = 0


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


class Kernels:
    """One core's kernels. Each is compiled, or loaded from the cache, when it is first used."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self.dispatchers: dict[str, Any] = {}
        self._types = core.state, type_of_tables(core)
        reset, legal, apply, observe = core.reset, core.legal, core.apply, core.observe
        record, entry_type = observation_type(core.fields, core.entry_type), core.entry_type
        entry_count, slot_count = core.entry_slots, core.action_slots
        padded_entries, padded_slots = entry_count + BLOCK, slot_count + BLOCK
        entry_scratch = dirty_scratch if core.clears else scratch
        to_wholes = copy_whole_entries if entry_type is np.int16 else round_entries

        def deal(s: Record, t: Record, seed: np.uint64) -> bool:
            s.seed = seed
            start_stream(s, 0)
            finish(s, NOBODY, UNFINISHED)
            reset(s, t.rules)
            return is_sound(s, t.endings)

        def play(s: Record, t: Record, action: int) -> bool:
            apply(s, t.rules, np.int64(t.actions.slot[np.uint64(action)]))  # type: ignore[arg-type]
            s.steps += 1
            sound = is_sound(s, t.endings)
            if s.steps >= t.step_limit and sound and not is_over(s):
                finish(s, NOBODY, TRUNCATED)
            return sound

        def show(s: Record, t: Record, seat: int, floats: Array, wholes: Array, mask: Array) -> None:
            """The observation goes to `wholes`, unless that is empty."""
            entries, marks = entry_scratch(padded_entries, entry_type), scratch(padded_slots, np.int8)
            # `& 1` tells the compiler that no index by seat is negative.
            observe(s, t.rules, seat & 1, record_at(entries, record))
            # A vector read of bytes that were just written stalls, so other work comes between.
            if seat == s.to_move and not is_over(s):
                legal(s, t.rules, marks[:slot_count])
            if len(wholes):
                to_wholes(entries, t, wholes)
            else:
                copy_entries(entries, t, floats)
            copy_slots(marks, t.actions, mask)

        def show_flat(s: Record, t: Record, seat: int, floats: Array, wholes: Array, mask: Array) -> None:
            entries, marks = dirty_scratch(entry_count, np.int16), dirty_scratch(slot_count, np.int8)
            moves = seat == s.to_move and not is_over(s)
            if moves:
                legal(s, t.rules, marks)
            observe(s, t.rules, seat & 1, wholes if len(wholes) else entries[: len(floats)])
            if moves:
                copy_flat(marks, mask)
            else:
                _clear(mask)
            if len(wholes) == 0:
                scale_flat(entries, t, floats)

        self._deal, self._play = rule(deal), inlined_rule(play)
        self._show = inlined_rule(show_flat if core.flat else show)

    def _compile(self, function: Callable[..., Any], signature: str) -> Any:
        return compile_kernel(function, signature, f"{self._core.name}.{function.__name__}", apart=True)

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
        state_type, tables_type = self._types
        show = self._show

        def look(state: Array, tables: Array, seat: int, observation: Array, mask: Array) -> None:
            s, t = record_at(state, state_type), record_at(tables, tables_type)
            show(s, t, seat, observation, scratch(1, np.int16)[:0], mask)

        return self._compile_direct(look, "void(u1[::1], u1[::1], i8, f4[::1], i1[::1])")

    @functools.cached_property
    def step(self) -> Any:
        """Play `actions`, if there are any, and write what the seats to move see, or else `seats`.

        An action outside the bits of `legal` forfeits. `share_rows` gives the last two arguments, and
        hears of a row whose rules are broken.
        """
        state_type, tables_type = self._types
        deal, play, show = self._deal, self._play, self._show
        state_size = state_type.itemsize
        busy_offsets = (*range(0, self._core.busy_bytes, LINE), *self._core.busy_offsets)
        busy_offsets = busy_offsets or _busy_offsets(state_type)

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
                # A row is observed a little after its move: a vector read of bytes just written stalls.
                for group in range(first, last, _GROUP):
                    rows, sound = range(np.uint64(group), np.uint64(min(group + _GROUP, last))), True
                    for row in rows:
                        for offset in busy_offsets:
                            prefetch(states, (np.int64(row) + _GROUP) * state_size + offset)
                        for offset in range(busy_offsets[-1] + LINE, t.busy_state_bytes, LINE):
                            prefetch(states, (np.int64(row) + _GROUP) * state_size + offset)
                        s = record_at(states[row], state_type)
                        moves = len(actions) > 0 and not is_over(s)
                        if moves:
                            if _is_legal(legal, width, np.int64(row), actions[row]):  # type: ignore[arg-type]
                                sound = play(s, t, actions[row])
                            else:
                                finish(s, other(s.to_move), FORFEIT)
                        if is_over(s) and sound:
                            if moves or not restart:
                                hows[row] = _ending_index(s, t)
                                truncated[row], terminated[row] = s.how == TRUNCATED, s.how != TRUNCATED
                            if moves and s.winner != NOBODY:
                                rewards[row, s.winner & 1] = 1
                                rewards[row, other(s.winner) & 1] = -1
                            if restart:
                                seed = s.seed if s.how == UNDEALT else next_seed(s.seed)
                                _clear(states[row, : t.used_state_bytes])
                                sound = deal(s, t, seed)
                        if not sound:
                            report_row(shared, np.int64(row))  # type: ignore[arg-type]
                            break
                    if not sound:
                        break
                    for row in rows:
                        s = record_at(states[row], state_type)
                        players[row] = s.to_move
                        seat = seats[row] if len(seats) else s.to_move
                        show(s, t, seat, floats[row], wholes[row], masks[row])
                        for offset in range(0, floats.shape[1] * 4, LINE):
                            prefetch(floats, (np.int64(row) + _GROUP) * floats.shape[1] * 4 + offset)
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
