"""Several runs of one setting as one result: their mean, and how two such means differ."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

_RUN_OF_A_SWEEP = re.compile(r"(?:(.*?)[,/\\])?seed=\d+(?:[/\\](?:bot\.safetensors)?)?(?:@.*)?")


def seeds_interval(values: Sequence[float], low: float = 0, high: float = 1) -> list[float] | None:
    """Student's 95% interval for the mean over seeds. One seed says nothing of the spread."""
    if len(values) < 2:
        return None
    ends = _around(float(np.mean(values)), _variance_of_mean(values), len(values) - 1)
    return [max(low, ends[0]), min(high, ends[1])]


def difference(values: Sequence[float], others: Sequence[float]) -> dict[str, Any]:
    """The first mean less the second, with Welch's 95% interval, which needs two seeds of each."""
    gap = float(np.mean(values) - np.mean(others))
    if min(len(values), len(others)) < 2:
        return {"mean": gap, "interval": None}
    parts = [(_variance_of_mean(each), len(each) - 1) for each in (values, others)]
    variance = sum(part for part, _ in parts)
    freedom = variance**2 / sum(part**2 / count for part, count in parts) if variance > 1e-100 else 1
    return {"mean": gap, "interval": _around(gap, variance, freedom)}


def by_setting(scores: Iterable[tuple[str, float]], low: float, high: float) -> list[dict[str, Any]]:
    """Of those bots that are runs of a sweep: each setting's mean, best first, and its gap to the best."""
    groups: dict[str, dict[str, float]] = {}
    for bot, score in scores:
        if run := _RUN_OF_A_SWEEP.fullmatch(bot):
            groups.setdefault(run[1] or ".", {})[bot] = score
    ranked = sorted(groups, key=lambda setting: -np.mean(list(groups[setting].values())))
    values = [list(groups[setting].values()) for setting in ranked]
    return [
        {
            "setting": setting,
            "bots": list(groups[setting]),
            "mean": float(np.mean(own)),
            "interval": seeds_interval(own, low, high),
            "difference": None if own is values[0] else difference(own, values[0]),
        }
        for setting, own in zip(ranked, values, strict=True)
    ]


def _variance_of_mean(values: Sequence[float]) -> float:
    return float(np.var(values, ddof=1)) / len(values)


def _around(mean: float, variance: float, freedom: float) -> list[float]:
    from scipy.special import stdtrit  # Slow to load.

    margin = float(stdtrit(freedom, 0.975)) * math.sqrt(variance)
    return [mean - margin, mean + margin]
