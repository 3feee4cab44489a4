"""Random legal play on our batch."""

import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

import matclash_env
from timing import Runner

_STEPS_A_CALL = 8
_WORD = 32


@intrinsic
def _marks_at(_typing: Any, marks: Any, start: Any) -> Any:
    """32 marks as the bits of an integer."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        first = builder.gep(context.make_array(marks)(context, builder, arguments[0]).data, [arguments[1]])
        row = builder.load(builder.bitcast(first, ir.VectorType(ir.IntType(8), _WORD).as_pointer()), align=1)
        flags = builder.icmp_signed("!=", row, ir.Constant(row.type, None))
        return builder.zext(builder.bitcast(flags, ir.IntType(_WORD)), ir.IntType(64))

    return numba.int64(marks, numba.intp), generate


@intrinsic
def _count_bits(_typing: Any, bits: Any) -> Any:
    return bits(bits), lambda _context, builder, _signature, arguments: builder.ctpop(arguments[0])


@numba.njit(nogil=True, error_model="numpy")
def _choose(marks: Any, width: int, state: Any, actions: Any) -> None:
    """A uniform legal action for each row of the flattened masks. Pgx's are drawn in compiled code too."""
    words, stream = np.empty((width + _WORD - 1) // _WORD, np.int64), state[0]
    for row in range(len(actions)):
        count = 0
        for word in range(len(words)):
            start, left = row * width + word * _WORD, min(width - word * _WORD, _WORD)
            if start + _WORD <= len(marks):
                bits = _marks_at(marks, start) & (1 << left) - 1
            else:
                bits = 0
                for place in range(left):
                    bits |= np.int64(marks[start + place]) << place
            words[word] = bits
            count += _count_bits(bits)
        stream = stream * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
        skip, word = np.int64(stream >> np.uint64(32)) * count >> 32, 0
        while skip >= _count_bits(words[word]):
            skip -= _count_bits(words[word])
            word += 1
        bits = words[word]
        for dropped in range(4):  # Most choices are short, and a fixed loop has no branch to mispredict.
            bits &= bits - (dropped < skip)
        for _ in range(skip - 4):
            bits &= bits - 1
        actions[row] = word * _WORD + trailing_zeros(bits)
    state[0] = stream


def one_batch(
    game: str, size: int, tuned: bool, config: str | None = None, threads: int | None = None, seed: int = 0
) -> Runner:
    """`tuned` is `dtype="int16"` and `step(actions, out=out)`."""
    options = {"dtype": "int16"} if tuned else {}
    batch = matclash_env.make_batch(game, size, config, seed, threads, **options)
    out, actions, state = batch.reset(), np.empty(size, np.int64), np.array([seed], np.uint64)

    def run() -> int:
        nonlocal out
        for _ in range(_STEPS_A_CALL):
            _choose(out.action_mask.reshape(-1), len(batch.action_names), state, actions)
            out = batch.step(actions, out=out) if tuned else batch.step(actions)
        return _STEPS_A_CALL * size

    for _ in range(4):  # Past the openings, which cost more or less than the rest of a game.
        run()
    return run


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def batch_a_core(game: str, size: int, tuned: bool, config: str | None = None) -> Runner:
    """A batch for each core, each on its own thread: what `pmap` does for Pgx."""
    parts = [one_batch(game, size // cores(), tuned, config, 1, seed) for seed in range(cores())]
    pool = ThreadPoolExecutor(cores())
    return lambda: sum(pool.map(lambda run: run(), parts))
