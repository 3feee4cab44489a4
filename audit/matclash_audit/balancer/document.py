"""A run's outcome as plain data."""

from collections.abc import Sequence
from typing import Any

from matclash_audit.balancer.proof import Proof
from matclash_audit.estimates import Readings, greatest
from matclash_audit.goals import goal_names
from matclash_env.render.words import counted

_ALWAYS_SHOWN = ("starter", "draws", "length")


def outcome(
    before: Proof,
    after: Proof,
    changes: Sequence[dict[str, Any]],
    alone: Sequence[tuple[Readings, Readings | None]],
    conflicts: Sequence[dict[str, Any]],
) -> dict[str, Any]:
    """`alone` has, for each change, the readings without it and with it."""
    aims = (
        [one.figure for one in before.judgements if one.figure]
        if before.judgements
        else list(before.warnings)
    )
    shown = list(dict.fromkeys([*aims, *_ALWAYS_SHOWN]))

    def effects(base: Readings, found: Readings | None) -> dict[str, Any] | None:
        if found is None:
            return None
        return {
            name: found[name].minus(base[name]).plain() for name in shown if name in found and name in base
        }

    new = [finding for name, finding in after.warnings.items() if name not in before.warnings]
    gone = [finding for name, finding in before.warnings.items() if name not in after.warnings]
    return {
        "met": after.is_met,
        "summary": _summary(after, len(changes), len(new)),
        "changes": [change | {"alone": effects(*pair)} for change, pair in zip(changes, alone, strict=True)],
        "goals": [
            now.plain() | {"before": earlier.plain()}
            for earlier, now in zip(before.judgements, after.judgements, strict=True)
        ],
        "conflicts": list(conflicts),
        "before": _figures(before),
        "after": _figures(after),
        "warnings": {"before": before.findings, "after": after.findings, "new": new, "gone": gone},
    }


def _figures(proof: Proof) -> dict[str, Any]:
    """By the names of goals. Of several cards, the one that does worst, or else the strongest."""
    figures = {name: proof.readings[name] for name in goal_names(proof.game) if name in proof.readings}
    if worths := [estimate for name, estimate in figures.items() if name.startswith("worth.")]:
        figures["worth"] = greatest(worths)
    figures |= {one.goal.name: one.estimate for one in proof.judgements if one.estimate}
    return {name: estimate.plain() for name, estimate in figures.items()}


def _summary(after: Proof, changes: int, new_warnings: int) -> str:
    goals = "the goal" if len(after.judgements) == 1 else "the goals"
    if not after.is_met:
        missed = (
            f"No config was found that meets {goals}"
            if after.judgements
            else "No config was found that has no warning"
        )
        nearest = (
            f"The nearest has {counted(changes, 'change')}"
            if changes
            else "None did better, so nothing is changed"
        )
        told = f"{missed}. {nearest}."
    elif not changes:
        told = f"The config already meets {goals}" if after.judgements else "The audit has no warning"
        told += ", so nothing is changed."
    else:
        done = f"the config meets {goals}" if after.judgements else "the audit has no warning"
        told = f"With {counted(changes, 'change')}, {done}."
    return f"{told} The audit has {counted(new_warnings, 'new warning')}." if new_warnings else told
