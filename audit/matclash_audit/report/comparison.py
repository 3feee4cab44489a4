"""Two configs side by side, and which of their differences are more than noise."""

from typing import Any

from matclash_audit.findings import Finding, Kind, figure
from matclash_audit.measures import card_worth
from matclash_audit.stages import ConfigAudit

# Each config has a bot of its own, and no interval covers the luck of its training. These margins do.
_POINTS_MARGIN = 0.02
_LENGTH_MARGIN = 0.05
_TOLD = 3
_DIFFERENCE = Kind("difference", "info", "Read the comparison, and check that each difference is meant.")


def compare(ours: ConfigAudit, theirs: ConfigAudit) -> tuple[list[dict[str, Any]], list[Finding]]:
    """A row for each figure that both have, and a finding if any differs beyond noise."""
    labels = [label for label, one in ours.compared.items() if one.games and label in theirs.compared]
    labels = [label for label in labels if theirs.compared[label].games]
    rows: list[dict[str, Any]] = []
    sizes = {}
    for label in labels:
        one, other = ours.compared[label], theirs.compared[label]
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
    told = [f"{label}: {ours.compared[label]}, not {theirs.compared[label]}." for label in largest[:_TOLD]]
    finding = Finding(
        _DIFFERENCE,
        f"{len(sizes)} of {len(rows)} figures differ from the other config's beyond noise. " + " ".join(told),
        2,
        sorted(label.removeprefix(card_worth.LABEL) for label in sizes if label.startswith(card_worth.LABEL)),
        [row["difference"] | {"what": row["what"]} for row in rows if row["beyond_noise"]],
    )
    return rows, [finding]
