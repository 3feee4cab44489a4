"""A finding: a sentence, its evidence, and a game that shows it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from matclash_audit.estimates import Estimate
from matclash_env.render import words

SEVERITIES = ("error", "warning", "info")


class Witness(NamedTuple):
    """A deal, and the actions that lead to what was found."""

    seed: int
    moves: tuple[int, ...]


@dataclass(frozen=True)
class Cause:
    """A card or a setting that drives a figure."""

    key: str
    """A card's name, or a path in the config."""
    cards: Sequence[str]
    change: str
    """What to try, in the cards' printed names."""
    effect: Estimate
    """What that does to the figure."""
    mends: bool | None
    """Whether that ended the fault in trial games. None if the effect is only inferred from the draws."""


@dataclass(frozen=True)
class Finding:
    kind: str
    severity: str
    summary: str
    weight: float = 0.0
    """Orders the findings of one severity: about the share of games that are touched."""
    cards: Sequence[str] = ()
    figures: Sequence[dict[str, Any]] = ()
    details: Sequence[str] = ()
    witness: Witness | None = None
    moment: int | None = None
    """The witness's moves up to the one that shows the finding. By default, all."""
    seat: int | None = None
    """Whose side shows it. By default, that of the seat that makes this move."""
    causes: Sequence[Cause] = ()
    measure: str | None = None
    """The figure that is amiss, where it is one of a survey's."""
    bounds: tuple[float | None, float | None] = (None, None)
    """Where that figure should be."""
    title: str = ""
    advice: str = ""
    """Left blank, these two are worded by the finding's kind."""


def in_order_of_weight(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: (SEVERITIES.index(finding.severity), -finding.weight))


def figure(
    what: str, estimate: Estimate, threshold: float | None = None, comparisons: int = 1
) -> dict[str, Any]:
    """A piece of evidence. With a threshold, it shows the test that it passed."""
    shown = {"what": what, **estimate.plain()}
    if threshold is None:
        return shown
    corrected = list(estimate.corrected(comparisons))
    return shown | {"threshold": threshold, "comparisons": comparisons, "corrected_interval": corrected}


def listed(names: Sequence[str], most: int = 8) -> str:
    """`a, b and 7 more`."""
    return words.listed(names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most} more"])
