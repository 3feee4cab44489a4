"""All that the kernels know of one game and its config, and the copying from slots to flat arrays."""

import functools
import itertools

import numpy as np

from matclash_env.core.game import Core, Game
from matclash_env.core.state import LINE, Array, Record, as_record, record_type
from matclash_env.jit.compiling import inlined_rule
from matclash_env.jit.vectors import BLOCK, clear_line, copy_block, copy_scaled_block

_MOST_BUSY_LINES = 48
_SAMPLED_STATES = 64
_LONGEST_GAP = 2


def row_length(slots: int, dtype: type) -> int:
    """Of the array in which rules write one game's slots: whole lines, with a BLOCK to spare."""
    in_a_line = LINE // np.dtype(dtype).itemsize
    return -(-(slots + BLOCK) // in_a_line) * in_a_line


def _selection_type(slots: int) -> np.dtype[np.void]:
    """Which slot each place of a flat array shows. Most are copied a block at a time, and the tail singly."""
    return record_type(
        ("length", np.uint64),
        ("tail", np.uint64),
        ("block_count", np.uint64),
        ("block_place", np.uint16, (slots,)),
        ("block_slot", np.uint16, (slots,)),
        ("slot", np.uint16, (slots,)),
    )


def _lines_type(most: int) -> np.dtype[np.void]:
    return record_type(("count", np.uint64), ("offsets", np.uint32, (most,)))


@functools.cache
def type_of_tables(core: Core) -> np.dtype[np.void]:
    entry_bytes = row_length(core.entry_slots, core.entry_type) * np.dtype(core.entry_type).itemsize
    return record_type(
        ("step_limit", np.int64),
        ("endings", np.int64),
        ("max_payoff", np.float32),
        ("used_state_bytes", np.int64),
        ("busy_lines", _lines_type(_MOST_BUSY_LINES)),  # Of a state.
        ("shown_lines", _lines_type(entry_bytes // LINE)),  # Of an observation's record.
        ("actions", _selection_type(core.action_slots)),
        ("entries", _selection_type(core.entry_slots)),
        ("entry_scale", np.float32, (core.entry_slots,)),
        ("entry_steps", np.float32, (core.entry_slots,)),
        ("rules", core.rules),
    )


def pack_tables(game: Game) -> Array:
    dtype = type_of_tables(game.core)
    buffer = np.zeros(dtype.itemsize, np.uint8)
    tables = as_record(buffer, dtype)
    tables.step_limit = game.step_limit
    tables.max_payoff = game.max_payoff
    tables.endings = len(game.endings)
    tables.used_state_bytes = game.core.state.itemsize - game.spare_state_bytes()
    _select(tables.actions, np.array(list(game.slots.values())))
    slots = game.layout.slots
    _select(tables.entries, slots)
    _list_lines(tables.shown_lines, np.unique(slots * np.dtype(game.core.entry_type).itemsize // LINE))
    tables.entry_scale[: game.layout.size] = game.layout.scale
    tables.entry_steps[: game.layout.size] = game.layout.whole_steps(game.core.entry_type)
    tables.rules = game.rules
    return buffer


def note_busy_lines(core: Core, tables: Array, states: Array) -> None:
    """Learn what to fetch ahead of a step: states lie too far apart for the processor to foresee.

    A state has room for any deck. These games use the lines that many of them have written, and short
    gaps between those: counts that are read at every step, but are seldom above 0.
    """
    sample = states[:_SAMPLED_STATES]
    written = np.flatnonzero(sample.reshape(len(sample), -1, LINE).any(axis=2).mean(axis=0) > 0.25)
    gaps = [range(one, two) for one, two in itertools.pairwise(written) if two - one <= _LONGEST_GAP + 1]
    busy = np.array(sorted(set(written).union(*gaps)), np.int64)
    _list_lines(as_record(tables, type_of_tables(core)).busy_lines, busy[:_MOST_BUSY_LINES])


def _list_lines(listed: Record, lines: Array) -> None:
    listed.count = len(lines)
    listed.offsets[: len(lines)] = LINE * lines


def _select(selection: Record, slots: Array) -> None:
    """A block that runs past a gap in the slots writes wrong values, which a later one overwrites.

    So the blocks work inward from both ends, toward the last one that has no gap.
    """
    size, in_order = len(slots), slots - np.arange(len(slots))
    runs = np.cumsum(np.diff(in_order, prepend=in_order[0]) != 0)
    gapless = np.flatnonzero(runs[: max(size - BLOCK + 1, 0)] == runs[BLOCK - 1 :])
    meets = len(gapless) > 0 and in_order[gapless[-1] :].min() + gapless[-1] >= 0
    blocks, place, end = [], 0, size
    while place < (gapless[-1] if meets else size - BLOCK + 1):
        blocks.append((place, slots[place]))
        place += int((runs[place : place + BLOCK] == runs[place]).sum())
    while meets and end >= gapless[-1] + BLOCK:
        blocks.append((end - BLOCK, slots[end - 1] - BLOCK + 1))
        end -= int((runs[end - BLOCK : end] == runs[end - 1]).sum())
    selection.length, selection.tail, selection.block_count = size, size if meets else place, len(blocks)
    selection.block_place[: len(blocks)] = [place for place, _ in blocks]
    selection.block_slot[: len(blocks)] = [slot for _, slot in blocks]
    selection.slot[:size] = slots


# The rest work on `rows` games at once, so that each table is read once for all of them. In `source` a game
# has `length` slots, and the first one's flat array is the row `first` of `out`.


@inlined_rule
def clear_entries(entries: Array, length: int, rows: int, t: Record) -> None:
    for line in range(t.shown_lines.count):
        offset = t.shown_lines.offsets[line]
        for row in range(rows):
            clear_line(entries, row * length * entries.itemsize + offset)


@inlined_rule
def copy_slots(source: Array, length: int, rows: int, shown: Record, out: Array, first: int) -> None:
    width = out.shape[1]
    for block in range(shown.block_count):
        slot, place = shown.block_slot[block], first * width + shown.block_place[block]
        for row in range(rows):
            copy_block(source, row * length + slot, out, row * width + place)
    for place in range(shown.tail, shown.length):
        for row in range(rows):
            out[first + row, place] = source[row * length + shown.slot[place]]


@inlined_rule
def scale_slots(
    source: Array, length: int, rows: int, shown: Record, scale: Array, out: Array, first: int
) -> None:
    """As `copy_slots`, times each place's `scale`. For an `out` of integers they are rounded."""
    width = out.shape[1]
    for block in range(shown.block_count):
        slot, place = shown.block_slot[block], shown.block_place[block]
        for row in range(rows):
            copy_scaled_block(source, row * length + slot, scale, place, out, (first + row) * width + place)
    for place in range(shown.tail, shown.length):
        for row in range(rows):
            scaled = np.float32(source[row * length + shown.slot[place]]) * scale[place]
            out[first + row, place] = scaled if out.itemsize == 4 else np.rint(scaled)
