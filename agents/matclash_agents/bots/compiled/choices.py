"""From masks and logits to moves, in compiled code."""

import functools
from typing import Any

import numpy as np

from matclash_env.core.state import Array
from matclash_env.jit.compiling import compile_kernel


def split_forced(masks: Array, rows: Array) -> tuple[Array, Array]:
    """For each of `rows`: its first legal action, and whether it has another."""
    actions, is_choice = np.empty(len(rows), np.int64), np.empty(len(rows), bool)
    _splitting_kernel()(masks, np.ascontiguousarray(rows, np.int64), actions, is_choice)
    return actions, is_choice


def _split(masks: Array, rows: Array, actions: Array, is_choice: Array) -> None:
    for index, row in enumerate(rows):
        mask, count, first = masks[row], np.int32(0), np.int32(masks.shape[1])
        for action in range(len(mask)):  # With no branch, so that it runs on vectors.
            count = np.int32(count + (mask[action] != 0))
            first = min(first, np.int32(action if mask[action] else len(mask)))
        actions[index], is_choice[index] = first if count else 0, count > 1


@functools.cache
def _splitting_kernel() -> Any:
    return compile_kernel(_split, "void(i1[:,::1], i8[::1], i8[::1], b1[::1])", "split_forced")
