"""Which puzzle to pose next, by how the player has done."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from matclash_agents.bots.levels import LEVELS

_SOLVED_A_GRADE = 2


class Listed(NamedTuple):
    """A player's own puzzle has no grade and no theme, but the address of its game's review."""

    key: str
    grade: int | None
    theme: str | None
    solved: bool | None
    """None until it is tried."""
    review: str | None = None


def suited_grade(puzzles: Sequence[Listed]) -> int:
    """One up for each two more that are solved than missed."""
    lead = sum(1 if each.solved else -1 for each in puzzles if each.grade and each.solved is not None)
    return min(max(LEVELS[0] + lead // _SOLVED_A_GRADE, LEVELS[0]), LEVELS[-1])


def next_puzzle(puzzles: Sequence[Listed], after: str | None = None) -> str | None:
    """The missed ones come back in turn when no other is left. None if all but `after` are solved."""
    grade = suited_grade(puzzles)
    solved, missed = (Counter(p.theme for p in puzzles if p.solved is mark) for mark in (True, False))

    def rank(puzzle: Listed) -> tuple[int, ...]:
        if puzzle.grade is None:
            return ()
        distance = abs(puzzle.grade - grade)
        needs_practice = missed[puzzle.theme] > solved[puzzle.theme] and distance <= 1
        return not needs_practice, distance, solved[puzzle.theme]

    start = next((place + 1 for place, each in enumerate(puzzles) if each.key == after), 0)
    left = [each for each in (*puzzles[start:], *puzzles[:start]) if not each.solved and each.key != after]
    if untried := [each for each in left if each.solved is None]:
        return min(untried, key=rank).key
    return left[0].key if left else None
