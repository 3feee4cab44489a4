"""All that the kernels know of one game and its config, and the copying from slots to flat arrays."""

import numpy as np

from matclash_env.core.game import Core, Game
from matclash_env.core.state import Array, Record, as_record, record_type
from matclash_env.jit.compiling import inlined_rule
from matclash_env.jit.intrinsics import BLOCK, copy_block, copy_scaled_block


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


def type_of_tables(core: Core) -> np.dtype[np.void]:
    return record_type(
        ("step_limit", np.int64),
        ("endings", np.int64),
        ("used_state_bytes", np.int64),
        ("busy_state_bytes", np.int64),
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
    tables.endings = len(game.endings)
    tables.used_state_bytes = game.core.state.itemsize - game.spare_state_bytes()
    tables.busy_state_bytes = game.busy_state_bytes()
    _select(tables.actions, np.array(list(game.slots.values())))
    _select(tables.entries, game.layout.slots)
    tables.entry_scale[: game.layout.size] = game.layout.scale
    tables.entry_steps[: game.layout.size] = game.layout.whole_steps(game.core.entry_type)
    tables.rules = game.rules
    return buffer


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


@inlined_rule
def copy_entries(entries: Array, t: Record, out: Array) -> None:
    """`entries` must have BLOCK to spare at its end."""
    shown = t.entries
    for block in range(shown.block_count):
        copy_scaled_block(entries, shown.block_slot[block], t.entry_scale, out, shown.block_place[block])
    for place in range(shown.tail, shown.length):
        out[place] = np.float32(entries[shown.slot[place]]) * t.entry_scale[place]


@inlined_rule
def scale_flat(entries: Array, t: Record, out: Array) -> None:
    """As `copy_entries`, where the entries are in order and at least BLOCK. The last two blocks overlap."""
    last = len(out) - BLOCK
    for place in range(0, last, BLOCK):
        copy_scaled_block(entries, place, t.entry_scale, out, place)
    copy_scaled_block(entries, last, t.entry_scale, out, last)


@inlined_rule
def copy_flat(marks: Array, out: Array) -> None:
    last = len(out) - BLOCK
    if last < 0:
        for place in range(len(out)):
            out[place] = marks[place]
        return
    for place in range(0, last, BLOCK):
        copy_block(marks, place, out, place)
    copy_block(marks, last, out, last)


@inlined_rule
def round_entries(entries: Array, t: Record, out: Array) -> None:
    """As `copy_entries`, from float32 to int16."""
    shown = t.entries
    for block in range(shown.block_count):
        copy_scaled_block(entries, shown.block_slot[block], t.entry_steps, out, shown.block_place[block])
    for place in range(shown.tail, shown.length):
        out[place] = np.rint(entries[shown.slot[place]] * t.entry_steps[place])


@inlined_rule
def copy_whole_entries(entries: Array, t: Record, out: Array) -> None:
    copy_slots(entries, t.entries, out)


@inlined_rule
def copy_slots(slots: Array, shown: Record, out: Array) -> None:
    """`slots` must have BLOCK to spare at its end."""
    for block in range(shown.block_count):
        copy_block(slots, shown.block_slot[block], out, shown.block_place[block])
    for place in range(shown.tail, shown.length):
        out[place] = slots[shown.slot[place]]
