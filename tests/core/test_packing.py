"""Copying slots to a flat array in blocks gives what picking them one by one gives."""

import numpy as np
import pytest

from matclash_env.core.state import LINE, as_record
from matclash_env.jit.vectors import BLOCK
from matclash_env.kernels.packing import (
    _select,
    _selection_type,
    note_busy_lines,
    pack_tables,
    type_of_tables,
)
from toy_game import Counting


@pytest.mark.parametrize("shuffled", [False, True])
def test_blocks_stay_in_bounds_and_leave_the_chosen_slots(shuffled):
    rng = np.random.default_rng(0)
    for _ in range(500):
        count = int(rng.integers(1, 120))
        runs = np.split(np.arange(count), np.sort(rng.integers(count, size=rng.integers(12))))
        order = rng.permutation(len(runs)) if shuffled else range(len(runs))
        slots = np.concatenate([runs[index] for index in order if rng.random() < 0.7] or [[]]).astype(int)
        if not len(slots):
            continue
        dtype = _selection_type(count)
        chosen = as_record(np.zeros(dtype.itemsize, np.uint8), dtype)
        _select(chosen, slots)
        source, out = np.arange(count + BLOCK), np.full(len(slots), -1)
        for place, slot in list(zip(chosen.block_place, chosen.block_slot, strict=True))[
            : chosen.block_count
        ]:
            out[place + np.arange(BLOCK)] = source[slot + np.arange(BLOCK)]
        out[chosen.tail :] = chosen.slot[chosen.tail : chosen.length]
        assert out.tolist() == slots.tolist()


def test_the_lines_fetched_ahead_are_those_that_games_write_and_short_gaps():
    game, states = Counting(), np.zeros((10, 20, LINE), np.uint8)
    states[:, [0, 3, 9], 5] = states[0, 15] = 1
    note_busy_lines(game.core, tables := pack_tables(game), states.reshape(10, -1))
    lines = as_record(tables, type_of_tables(game.core)).busy_lines
    assert (lines.offsets[: lines.count] // LINE).tolist() == [0, 1, 2, 3, 9]
