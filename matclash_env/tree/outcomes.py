"""Every state that one move, or the deal, can lead to, with its probability.

Draws that end in the same state are one outcome, as when a hand is dealt in another order. A rule that draws
again until it is content has endless ways to end. Such a loop is found by its effect: after the rejected
draws, the move goes on just as it would have without them. They are left out, and the others share their
probability.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from matclash_env.tree.scripted import Draw, Run

MAX_WAYS = 2_000_000
_NEGLIGIBLE = 1e-15
_MOST_REPEATS = 10_000

Answers = tuple[int, ...]
_Future = tuple[tuple[int, int], bytes]
"""A run's trail and its last state."""


class Outcome(NamedTuple):
    probability: float
    answers: Answers
    """The first way to it."""
    future: _Future
    back_to: int | None = None
    """For rejected draws: how many answers stand."""

    @property
    def state(self) -> bytes:
        return self.future[1]


class TooManyWays(Exception):
    pass


def answers_to(draw: Draw) -> list[tuple[int, float]]:
    if draw.copies is None:
        return [(number, 1 / draw.options) for number in range(draw.options)]
    cards = sum(draw.copies)
    return [(kind, copies / cards) for kind, copies in enumerate(draw.copies) if copies]


class Listing:
    """`play(answers)` runs the move. Raises TooManyWays."""

    def __init__(self, play: Callable[[Answers], Run]) -> None:
        self._play, self._ways = play, 0
        self.outcomes = list(self._after((), 1, {}).values())

    @property
    def is_shorter(self) -> bool:
        """Than taking the draws one by one."""
        return len(self.outcomes) < self._ways

    def _after(self, answers: Answers, breadth: int, earlier: dict[_Future, int]) -> dict[object, Outcome]:
        """`breadth` is the product of the options so far, and `earlier` the futures of shorter answers."""
        run = self._play(answers)
        future = _future(run)
        if run.draw is None or future in earlier:
            self._ways += 1
            outcome = Outcome(1.0, answers, future, earlier.get(future))
            return {outcome.state if run.draw is None else answers: outcome}
        copies = run.draw.copies
        breadth *= run.draw.options if copies is None else len(copies) - copies.count(0)
        if self._ways > MAX_WAYS or breadth > 10 * MAX_WAYS:
            raise TooManyWays
        found = self._merged(answers, run.draw, breadth, earlier | {future: len(answers)})
        rejected = [outcome for outcome in found.values() if outcome.back_to == len(answers)]
        if not rejected:
            return found
        kept = {key: outcome for key, outcome in found.items() if outcome.back_to != len(answers)}
        share = sum(outcome.probability for outcome in kept.values())
        if not (kept and self._leave_no_trace(answers, rejected, list(kept.values()), share)):
            return self._merged(answers, run.draw, breadth, earlier)
        return {key: each._replace(probability=each.probability / share) for key, each in kept.items()}

    def _merged(
        self, answers: Answers, draw: Draw, breadth: int, earlier: dict[_Future, int]
    ) -> dict[object, Outcome]:
        merged: dict[object, Outcome] = {}
        for answer, chance in answers_to(draw):
            for key, outcome in self._after((*answers, answer), breadth, earlier).items():
                first = merged.get(key)
                probability = chance * outcome.probability + (first.probability if first else 0)
                merged[key] = Outcome(probability, *(first or outcome)[1:])
        return merged

    def _leave_no_trace(
        self, answers: Answers, rejected: list[Outcome], kept: list[Outcome], share: float
    ) -> bool:
        """Whether each outcome is the same after more rejections than will ever happen in a row."""
        start = len(answers)
        repeats = min(math.log(_NEGLIGIBLE) / math.log1p(-min(share, 0.999)), _MOST_REPEATS)
        rounds = tuple(answer for outcome in rejected for answer in outcome.answers[start:])
        detour = answers + rounds * math.ceil(repeats / len(rejected))
        return all(_future(self._play(detour + each.answers[start:])) == each.future for each in kept)


def _future(run: Run) -> _Future:
    return run.trail, run.state.tobytes()
