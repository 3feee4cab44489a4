"""Markdown tables, printed as they are measured."""

import numpy as np

from matclash_agents.evaluation.intervals import interval


def table(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n|{' --- |' * len(columns)}")


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def percent(rate: float, low: float, high: float) -> str:
    return f"{rate:.1%} ({low:.1%} to {high:.1%})"


def share(samples: np.ndarray) -> str:
    return percent(samples.mean(), *interval(samples.astype(float)))
