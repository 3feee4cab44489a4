"""Plant ten faults across the games, and count those that the balancer mends in at most three changes."""

import argparse
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from matclash_audit import balance
from tables import row, table

MOST_CHANGES = 3


class Fault(NamedTuple):
    game: str
    planted: str
    config: dict[str, Any]
    goals: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()


# The balancer tries a setting's standard value early. So most of these are in new cards, which have
# none, or keep the planted key from being put back.
FAULTS = [
    Fault("folkstyle", "a skip beats a threat", {"rules": {"skip_threats": True}}),
    Fault("folkstyle", "six Mat Beasts, kept", {"deck": {"mat_beast": 6}}, keep=("deck.mat_beast",)),
    Fault(
        "folkstyle",
        "a new card that scores 9",
        {"cards": {"haymaker": {"like": "stalling", "count": 3, "ability": "on play: score 9"}}},
        ("worth.haymaker=0..10%",),
    ),
    Fault(
        "freestyle",
        "eight of a new throw",
        {"cards": {"suplex": {"like": "throw", "count": 8, "points": 6}}},
        ("ending.fall=..60%",),
    ),
    Fault(
        "folkstyle_dual",
        "pins that never come due, and hands of 4",
        {"rules": {"pin_after": 40, "hand_size": 4}},
    ),
    Fault(
        "scuffle",
        "eight of a new fall from any position",
        {"cards": {"cradle": {"like": "fall", "count": 8, "position": "any"}}},
    ),
    Fault(
        "scuffle",
        "nine ends of period, kept",
        {"deck": {"end_of_period": 9}},
        ("length=60..120",),
        ("deck.end_of_period",),
    ),
    Fault("grapple", "one fighter has a quarter of the tears", {"fighters": [{"tears": 5, "sweat": 9}, {}]}),
    Fault(
        "scraplords",
        "a new character of attack 6 and defense 9",
        {"cards": {"titan": {"like": "crane_queen", "count": 2, "attack": 6, "defense": 9}}},
        ("worth.titan=..10%",),
    ),
    Fault(
        "scraplords",
        "twelve turns and three bounties",
        {"rules": {"turn_limit": 12, "bounties_to_win": 3}},
        ("length=120..220",),
    ),
]


def cpu_seconds() -> float:
    """Of this process, and of the workers that have ended."""
    return float(sum(psutil.Process().cpu_times()[:4]))


def measure(numbers: list[int], folder: Path, **options: Any) -> None:
    table("game", "planted", "goals", "mended", "changes", "proofs", "seconds", "CPU seconds")
    mended = 0
    for number in numbers:
        fault, clock, cpu = FAULTS[number - 1], time.perf_counter(), cpu_seconds()
        result = balance(
            fault.game,
            folder / str(number),
            config=fault.config,
            goals=fault.goals,
            keep=fault.keep,
            **options,
        )
        changes = [f"`{change['key']}` {change['from']} to {change['to']}" for change in result["changes"]]
        is_mended = result["met"] and 0 < sum(not one["traded"] for one in result["changes"]) <= MOST_CHANGES
        mended += is_mended
        aims = fault.goals or dict.fromkeys(finding["kind"] for finding in result["warnings"]["before"])
        row(
            f"`{fault.game}`",
            fault.planted,
            ("" if fault.goals else "no ") + ", ".join(f"`{aim}`" for aim in aims),
            "yes" if is_mended else "no",
            "; ".join(changes) or "none",
            result["budget"]["proofs"],
            round(time.perf_counter() - clock),
            round(cpu_seconds() - cpu),
        )
    print(f"\n{mended} of {len(numbers)} mended in at most {MOST_CHANGES} changes.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faults", nargs="*", type=int, help="by number, from 1 (default: all)")
    parser.add_argument("--full", action="store_true", help="without --quick")
    parser.add_argument("--effort", type=float, default=1)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--out", type=Path, help="keep the results in this folder")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        numbers = given.faults or list(range(1, len(FAULTS) + 1))
        measure(
            numbers,
            given.out or Path(scratch),
            quick=not given.full,
            effort=given.effort,
            seed=given.seed,
            workers=given.workers,
        )


if __name__ == "__main__":
    main()
