"""A thread's whole share of a rollout's step, or of a minibatch, each as one compiled call.

With a call for each layer, the threads would spend their time waiting for the GIL.
"""

import functools
import math
from typing import Any

import numpy as np

from matclash_agents.bots.compiled.layers import Observations, around, forward, gather, head_output
from matclash_agents.bots.compiled.sparse import CHUNK, list_nonzero, places_for
from matclash_env.core.state import Array
from matclash_env.jit.compiling import compile_kernel, rule
from matclash_env.jit.intrinsics import prefetch
from matclash_training.ppo.cpu.backward import through_head, through_trunk

# exp() is many times slower where it underflows, and so is every product with its result.
_LOG_FLOOR = -30.0
_ROWS_AHEAD = 4

Weights = tuple[Array, Array]
"""The `blocks` and the `heads` of a `Packed`."""


def odds_space(actions: int) -> tuple[Array, Array]:
    """Where a kernel lists one row's legal actions, and their odds."""
    return places_for(actions), np.empty((3, actions + 1), np.float32)


@rule
def _softmax(heads: Array, features: Array, legal: Array, count: int, odds: Array, log_odds: Array) -> None:
    """The probability of each listed action, and its logarithm."""
    best, total = np.float32(-np.inf), np.float32(0)
    for place in range(count):
        log_odds[place] = head_output(heads, legal[place], features)
        best = max(best, log_odds[place])
    for place in range(count):
        log_odds[place] -= best
        odds[place] = math.exp(max(log_odds[place], np.float32(_LOG_FLOOR)))
        total += odds[place]
    log_total = math.log(total)
    for place in range(count):
        odds[place] /= total
        log_odds[place] -= log_total


def _decide(
    widths: Array,
    network: Weights,
    observations: Observations,
    columns: tuple[Array, ...],
    first_row: int,
    uniforms: Array,
    room: Array,
    choices: Array,
    space: tuple[Array, Array],
) -> None:
    (blocks, heads), (masks, actions, log_probs, values) = network, columns
    legal, odds, log_odds, found = space[0], space[1][0], space[1][1], 0
    for row in range(first_row, first_row + len(uniforms)):
        count = list_nonzero(masks[row], legal)
        actions[row], log_probs[row], values[row], choices[found] = legal[0], 0, 0, row
        found += count > 1
    for first in range(0, found, CHUNK):
        rows = choices[first : min(first + CHUNK, found)]
        features = forward(widths, blocks, observations, rows, room)[1]
        for index, row in enumerate(rows):
            count = list_nonzero(masks[row], legal)
            _softmax(heads, features[index], legal, count, odds, log_odds)
            place, left = 0, uniforms[row - first_row] - odds[0]
            while left >= 0 and place < count - 1:
                place += 1
                left -= odds[place]
            actions[row], log_probs[row] = legal[place], log_odds[place]
            values[row] = head_output(heads, masks.shape[1], features[index])


@rule
def _policy_gradient(
    count: int,
    action: int,
    old_log_prob: float,
    advantage: float,
    importance: float,
    weights: tuple[float, ...],
    space: tuple[Array, Array],
    sums: Array,
) -> None:
    """Turn one decision's odds into the gradient of its loss by the legal logits."""
    clip, _, entropy_weight, anchor_weight, barrier_weight = weights
    legal, odds, log_odds, anchors_log_odds = space[0], space[1][0], space[1][1], space[1][2]
    entropy = divergence = barrier = log_ratio = 0.0
    even = 1 / count
    for place in range(count):
        if anchor_weight == 0:
            anchors_log_odds[place] = log_odds[place]
        entropy -= odds[place] * log_odds[place]
        divergence += odds[place] * (log_odds[place] - anchors_log_odds[place])
        barrier -= even * log_odds[place]
        log_ratio += (log_odds[place] - old_log_prob) * (legal[place] == action)
    ratio = math.exp(log_ratio)
    gain, clipped_gain = advantage * ratio, advantage * min(max(ratio, 1 - clip), 1 + clip)
    pull = gain if gain <= clipped_gain else 0.0
    for place in range(count):
        to_entropy = entropy_weight * (log_odds[place] + entropy)
        to_anchor = anchor_weight * (log_odds[place] - anchors_log_odds[place] - divergence)
        taken = pull * (legal[place] == action)
        to_even = barrier_weight * (odds[place] - even)
        odds[place] = importance * (odds[place] * (pull + to_entropy + to_anchor) - taken + to_even)

    sums[0] -= importance * min(gain, clipped_gain)
    sums[2] += importance * entropy
    sums[3] += importance * divergence
    sums[4] += importance * (ratio - 1 - log_ratio)
    sums[5] += importance * (abs(ratio - 1) > clip)
    sums[6] += importance * barrier


def _learn(
    widths: Array,
    network: Weights,
    anchor: Weights,
    backwards: Array,
    observations: Observations,
    columns: tuple[Array, ...],
    minibatch: tuple[Array, Array, Array],
    weights: tuple[float, ...],
    rooms: Array,
    space: tuple[Array, Array],
    totals: Weights,
    sums: Array,
) -> None:
    (blocks, heads), (masks, actions, old_log_probs, returns) = network, columns
    all_rows, advantages, importances = minibatch
    legal, odds, log_odds, anchors_log_odds = space[0], space[1][0], space[1][1], space[1][2]
    room, anchors_room, gradients, value_row = rooms[0], rooms[1], rooms[2], masks.shape[1]
    _, value_weight, _, anchor_weight, _ = weights
    for first in range(0, len(all_rows), CHUNK):
        rows = all_rows[first : first + CHUNK]
        gather(observations, rows, around(room, widths, 0, 0, len(rows))[0])
        anchors_features = features = forward(widths, blocks, observations, rows, room)[1]
        if anchor_weight > 0:
            anchors_features = forward(widths, anchor[0], observations, rows, anchors_room)[1]
        by_features = around(gradients, widths, 0, len(widths) - 1, len(rows))[1]
        by_features[:] = 0
        for index, row in enumerate(rows):
            coming = all_rows[min(first + index + _ROWS_AHEAD, len(all_rows) - 1)]
            prefetch(masks, coming * masks.strides[0])
            prefetch(masks, (coming + 1) * masks.strides[0] - 1)
            prefetch(actions, coming * actions.strides[0])
            prefetch(old_log_probs, coming * old_log_probs.strides[0])
            prefetch(returns, coming * returns.strides[0])
            seen, count = features[index], list_nonzero(masks[row], legal)
            advantage, importance = advantages[first + index], importances[first + index]
            if anchor_weight > 0:
                _softmax(anchor[1], anchors_features[index], legal, count, odds, anchors_log_odds)
            _softmax(heads, seen, legal, count, odds, log_odds)
            _policy_gradient(
                count, actions[row], old_log_probs[row], advantage, importance, weights, space, sums
            )
            error = head_output(heads, value_row, seen) - returns[row]
            sums[1] += importance * error * error
            legal[count], odds[count] = value_row, 2 * value_weight * importance * error
            for place in range(count + 1):
                through_head(heads, legal[place], odds[place], seen, by_features[index], totals[1])
        through_trunk(widths, backwards, len(rows), room, gradients, totals[0])


_SPACE, _WEIGHTS = "Tuple((u4[::1], f4[:,::1]))", "Tuple((f4[::1], f4[:,::1]))"
_ROLLOUT = "Tuple((f4[:,::1], i2[:,::1], f4[::1])), Tuple((b1[:,::1], i8[::1], f4[::1], f4[::1]))"


@functools.cache
def deciding_kernel() -> Any:
    """Sample each row's action, and record the decision. A forced one does not run the network."""
    signature = f"void(i8[::1], {_WEIGHTS}, {_ROLLOUT}, i8, f8[::1], f4[:,::1], i8[::1], {_SPACE})"
    return compile_kernel(_decide, signature, "decide")


@functools.cache
def learning_kernel() -> Any:
    """Add the gradient of the given rows' loss to `totals`, and their FIGURES to `sums`."""
    signature = (
        f"void(i8[::1], {_WEIGHTS}, {_WEIGHTS}, f4[::1], {_ROLLOUT}, Tuple((i8[::1], f4[::1], f4[::1])),"
        f" UniTuple(f8, 5), f4[:,:,::1], {_SPACE}, {_WEIGHTS}, f8[::1])"
    )
    return compile_kernel(_learn, signature, "learn")
