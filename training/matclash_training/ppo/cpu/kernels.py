"""A thread's whole share of a rollout's step, or of a minibatch, each as one compiled call.

With a call for each layer, the threads would spend their time waiting for the GIL.
"""

import functools
import math
from typing import Any

import numpy as np

from matclash_agents.bots.compiled.choices import list_legal
from matclash_agents.bots.compiled.layers import CHUNK, Observations, around, forward
from matclash_env.core.state import Array
from matclash_env.jit.compiling import compile_kernel, rule
from matclash_env.jit.intrinsics import prefetch
from matclash_training.ppo.cpu.backward import backward

# exp() is many times slower where it underflows, and so is every product with its result.
_LOG_FLOOR = -30.0


def odds_space(actions: int) -> tuple[Array, Array]:
    """Where a kernel lists one row's legal actions, and their odds."""
    return np.zeros(actions + 1, np.uint32), np.empty((3, actions), np.float32)


@rule
def _softmax(logits: Array, legal: Array, count: int, odds: Array, log_odds: Array) -> None:
    """The probability of each listed action, and its logarithm."""
    best, total = logits[legal[0]], np.float32(0)
    for place in range(count):
        best = max(best, logits[legal[place]])
    for place in range(count):
        log_odds[place] = logits[legal[place]] - best
        odds[place] = math.exp(max(log_odds[place], np.float32(_LOG_FLOOR)))
        total += odds[place]
    log_total = math.log(total)
    for place in range(count):
        odds[place] /= total
        log_odds[place] -= log_total


def _decide(
    widths: Array,
    forwards: Array,
    observations: Observations,
    columns: tuple[Array, ...],
    first_row: int,
    uniforms: Array,
    room: Array,
    choices: Array,
    space: tuple[Array, Array],
) -> None:
    masks, actions, log_probs, values = columns
    legal, odds, log_odds, found = space[0], space[1][0], space[1][1], 0
    for row in range(first_row, first_row + len(uniforms)):
        count = list_legal(masks[row], legal)
        actions[row], log_probs[row], values[row], choices[found] = legal[0], 0, 0, row
        found += count > 1
    for first in range(0, found, CHUNK):
        rows = choices[first : min(first + CHUNK, found)]
        forward(widths, forwards, observations, rows, room)
        outputs = around(room, widths, len(widths) - 2, len(rows))[1]
        for index, row in enumerate(rows):
            count = list_legal(masks[row], legal)
            _softmax(outputs[index], legal, count, odds, log_odds)
            place, left = 0, uniforms[row - first_row] - odds[0]
            while left >= 0 and place < count - 1:
                place += 1
                left -= odds[place]
            actions[row], log_probs[row] = legal[place], log_odds[place]
            values[row] = outputs[index, masks.shape[1]]


@rule
def _loss_gradient(
    outputs: Array,
    anchors_outputs: Array,
    rows: Array,
    columns: tuple[Array, ...],
    advantages: Array,
    weights: tuple[float, ...],
    space: tuple[Array, Array],
    gradient: Array,
    sums: Array,
) -> None:
    """The gradient of PPO's summed loss by `outputs`, whose rows are the logits and then the value."""
    masks, actions, old_log_probs, returns = columns
    clip, value_weight, entropy_weight, anchor_weight = weights
    legal, odds, log_odds, anchors_log_odds = space[0], space[1][0], space[1][1], space[1][2]
    width = masks.shape[1]
    gradient[:] = 0
    for index, row in enumerate(rows):
        count = list_legal(masks[row], legal)
        if anchor_weight > 0:
            _softmax(anchors_outputs[index], legal, count, odds, anchors_log_odds)
        _softmax(outputs[index], legal, count, odds, log_odds)
        entropy = divergence = log_ratio = 0.0
        for place in range(count):
            if anchor_weight == 0:
                anchors_log_odds[place] = log_odds[place]
            entropy -= odds[place] * log_odds[place]
            divergence += odds[place] * (log_odds[place] - anchors_log_odds[place])
            log_ratio += (log_odds[place] - old_log_probs[row]) * (legal[place] == actions[row])
        ratio = math.exp(log_ratio)
        gain = advantages[index] * ratio
        clipped_gain = advantages[index] * min(max(ratio, 1 - clip), 1 + clip)
        pull = gain if gain <= clipped_gain else 0.0
        for place in range(count):
            to_entropy = entropy_weight * (log_odds[place] + entropy)
            to_anchor = anchor_weight * (log_odds[place] - anchors_log_odds[place] - divergence)
            gradient[index, legal[place]] = odds[place] * (pull + to_entropy + to_anchor)
        gradient[index, actions[row]] -= pull
        error = outputs[index, width] - returns[row]
        gradient[index, width] = 2 * value_weight * error

        sums[0] -= min(gain, clipped_gain)
        sums[1] += error * error
        sums[2] += entropy
        sums[3] += divergence
        sums[4] += ratio - 1 - log_ratio
        sums[5] += abs(ratio - 1) > clip


def _learn(
    widths: Array,
    networks: tuple[Array, Array, Array],
    observations: Observations,
    columns: tuple[Array, ...],
    minibatch: Array,
    advantages: Array,
    weights: tuple[float, ...],
    rooms: Array,
    space: tuple[Array, Array],
    totals: Array,
    sums: Array,
) -> None:
    forwards, backwards, anchors_forwards = networks
    masks, actions, old_log_probs, returns = columns
    room, anchors_room, gradients, last = rooms[0], rooms[1], rooms[2], len(widths) - 2
    for first in range(0, len(minibatch), CHUNK):
        rows = minibatch[first : first + CHUNK]
        for row in rows:
            prefetch(masks, row * masks.strides[0])
            prefetch(actions, row * actions.strides[0])
            prefetch(old_log_probs, row * old_log_probs.strides[0])
            prefetch(returns, row * returns.strides[0])
        forward(widths, forwards, observations, rows, room)
        if weights[-1] > 0:
            forward(widths, anchors_forwards, observations, rows, anchors_room)
        outputs = around(room, widths, last, len(rows))[1]
        anchors_outputs = around(anchors_room, widths, last, len(rows))[1]
        gradient = around(gradients, widths, last, len(rows))[1]
        _loss_gradient(
            outputs, anchors_outputs, rows, columns, advantages[first:], weights, space, gradient, sums
        )
        backward(widths, backwards, len(rows), room, gradients, totals)


_SPACE = "Tuple((u4[::1], f4[:,::1]))"
_ROLLOUT = "Tuple((f4[:,::1], i2[:,::1], f4[::1])), Tuple((b1[:,::1], i8[::1], f4[::1], f4[::1]))"


@functools.cache
def deciding_kernel() -> Any:
    """Sample each row's action, and record the decision. A forced one does not run the network."""
    signature = f"void(i8[::1], f4[::1], {_ROLLOUT}, i8, f8[::1], f4[:,::1], i8[::1], {_SPACE})"
    return compile_kernel(_decide, signature, "decide")


@functools.cache
def learning_kernel() -> Any:
    """Add the gradient of the given rows' loss to `totals`, and their FIGURES to `sums`."""
    signature = (
        f"void(i8[::1], UniTuple(f4[::1], 3), {_ROLLOUT}, i8[::1],"
        f" f4[::1], UniTuple(f8, 4), f4[:,:,::1], {_SPACE}, f4[::1], f8[::1])"
    )
    return compile_kernel(_learn, signature, "learn")
