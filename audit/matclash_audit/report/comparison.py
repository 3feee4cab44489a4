"""Two configs side by side, and which of their differences are more than noise."""

from collections.abc import Iterator, Mapping
from typing import Any

from matclash_audit.findings import Finding, figure
from matclash_audit.measures import card_worth
from matclash_audit.stages import ConfigAudit

# Each config has a bot of its own, and no interval covers the luck of its training. These margins do.
_POINTS_MARGIN = 0.02
_LENGTH_MARGIN = 0.05
_TOLD = 3


def compare(ours: ConfigAudit, theirs: ConfigAudit) -> tuple[list[dict[str, Any]], list[Finding]]:
    """A row for each measure that both have, and a finding if any differs beyond noise."""
    labels = [label for label, one in ours.measures.items() if one.games and label in theirs.measures]
    labels = [label for label in labels if theirs.measures[label].games]
    rows: list[dict[str, Any]] = []
    sizes = {}
    for label in labels:
        one, other = ours.measures[label], theirs.measures[label]
        difference = one.minus(other)
        scale = other.value if difference.unit == "steps" else 1
        margin = scale * (_LENGTH_MARGIN if difference.unit == "steps" else _POINTS_MARGIN)
        clear = difference.above(margin, len(labels)) or difference.below(-margin, len(labels))
        evidence = figure(
            "The difference", difference, margin if difference.value > 0 else -margin, len(labels)
        )
        rows.append(
            {
                "what": label,
                "this": one.plain(),
                "other": other.plain(),
                "difference": evidence,
                "beyond_noise": clear,
            }
        )
        if clear:
            sizes[label] = abs(difference.value) / scale
    if not sizes:
        return rows, []
    largest = sorted(sizes, key=lambda label: -sizes[label])
    told = [f"{label}: {ours.measures[label]}, not {theirs.measures[label]}." for label in largest[:_TOLD]]
    finding = Finding(
        "difference",
        "info",
        f"{len(sizes)} of {len(rows)} measures differ from the other config's beyond noise. "
        + " ".join(told),
        2,
        sorted(label.removeprefix(card_worth.LABEL) for label in sizes if label.startswith(card_worth.LABEL)),
        [row["difference"] | {"what": row["what"]} for row in rows if row["beyond_noise"]],
    )
    return rows, [finding]


def changes(ours: Any, theirs: Any, key: str = "") -> Iterator[dict[str, Any]]:
    """The settings in which two full configs differ. One that a config lacks is None there."""
    if isinstance(ours, list) and isinstance(theirs, list) and _are_named(ours + theirs):
        ours, theirs = _by_name(ours), _by_name(theirs)
    if isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        for index, pair in enumerate(zip(ours, theirs, strict=True)):
            yield from changes(*pair, f"{key}[{index}]")
    elif isinstance(ours, Mapping) and isinstance(theirs, Mapping):
        for name in {**ours, **theirs}:
            yield from changes(ours.get(name), theirs.get(name), f"{key}.{name}" if key else name)
    elif ours != theirs:
        yield {"setting": key, "this": ours, "other": theirs}


def _are_named(entries: list[Any]) -> bool:
    return all(isinstance(entry, Mapping) and "name" in entry for entry in entries)


def _by_name(entries: list[Any]) -> dict[str, Any]:
    """A list of cards by name, so that one more card does not shift all the rest."""
    named: dict[str, Any] = {}
    for entry in entries:
        twins = sum(other["name"] == entry["name"] for other in named.values())
        named[f"{entry['name']} #{twins + 1}" if twins else entry["name"]] = entry
    return named
