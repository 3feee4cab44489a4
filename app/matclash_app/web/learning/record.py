"""A player's record against each level of one game, and the level to try next."""

from collections.abc import Sequence
from typing import NamedTuple

from matclash_app.web.table import Message

_RECENT = 3
_WINS_TO_MOVE_UP = 2


class Result(NamedTuple):
    level: int
    score: float
    """1 for a win, 0 for a loss and a half for a draw."""


def record(results: Sequence[Result], levels: int) -> Message:
    """`results` run from the oldest."""
    scores = {
        level: [each.score for each in results if each.level == level] for level in range(1, levels + 1)
    }
    suggested, why = _suggestion(scores, results[-1].level) if results else (1, "Start with level 1.")
    return {
        "levels": [
            {"number": level, "won": own.count(1), "lost": own.count(0), "drawn": own.count(0.5)}
            for level, own in scores.items()
        ],
        "suggested": suggested,
        "why": why,
    }


def _suggestion(scores: dict[int, list[float]], last_played: int) -> tuple[int, str]:
    wins = {level: own[-_RECENT:].count(1) for level, own in scores.items()}
    beaten = max((level for level in scores if wins[level] >= _WINS_TO_MOVE_UP), default=0)
    if beaten == len(scores):
        return beaten, f"You have beaten level {beaten}, the strongest. Can you keep it up?"
    level = beaten + 1
    if beaten and last_played == level and scores[level][-_RECENT:] == [0] * _RECENT:
        return beaten, f"Level {level} has won the last three. Warm up on level {beaten}."
    if beaten and not scores[level]:
        return level, f"You have beaten level {beaten}. Try level {level}."
    return (
        level,
        f"Win two of three against level {level} to {'move up' if level < len(scores) else 'finish'}.",
    )
