"""Copying slots to a flat array in blocks gives what picking them one by one gives."""

import numpy as np
import pytest

from matclash_env.core.state import as_record
from matclash_env.jit.intrinsics import BLOCK
from matclash_env.kernels.packing import _select, _selection_type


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
