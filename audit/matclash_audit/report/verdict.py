"""The report's opening: one headline, and the findings to act on first."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from matclash_audit.findings import Finding, listed
from matclash_env.render.words import counted

_Plain = Mapping[str, Any]
_STEPS_SHOWN = 3


def verdict(document: _Plain, findings: Sequence[Finding]) -> dict[str, Any]:
    """`findings` are the document's, in its order."""
    pairs = list(zip(findings, document["findings"], strict=True))
    serious = [plain for finding, plain in pairs if finding.severity != "info"]
    doubts = [plain for finding, plain in pairs if finding.kind.in_doubt]
    level = serious[0]["severity"] if serious else "unknown" if doubts else "clear"
    steps = [f"{finding['title']} {finding['advice']}" for finding in first_steps(document["findings"])]
    return {"level": level, "headline": " ".join(_headline(document, serious, doubts)), "next": steps}


def first_steps(findings: Sequence[_Plain]) -> list[_Plain]:
    """The findings to act on first. With nothing serious, those most worth knowing."""
    fresh = [one for one in findings if one["severity"] == "error" or not one["inherited"]]
    serious = [finding for finding in fresh if finding["severity"] != "info"]
    return (serious or [finding for finding in fresh if finding["kind"] != "difference"])[:_STEPS_SHOWN]


def _headline(document: _Plain, serious: Sequence[_Plain], doubts: Sequence[_Plain]) -> Iterator[str]:
    old = [one for one in serious if one["inherited"] and one["severity"] != "error"]
    if fresh := [one for one in serious if one not in old]:
        yield "The rules are broken." if fresh[0]["severity"] == "error" else "Needs work."
        yield fresh[0]["title"]
        if fresh[1:]:
            yield f"{counted(len(fresh) - 1, 'more problem')} to look at."
        return
    if doubts:
        yield f"No verdict yet. {doubts[0]['title']} {doubts[0]['advice']}"
    else:
        if cards := [card["label"] for card in document["new_cards"] if card["verdict"] == "fair"]:
            yield f"{listed(cards, 3)} {'are' if cards[1:] else 'is'} fair."
        yield f"No broken rule and no {'new ' if old else ''}flaw of design was found."
        if document["goals"] and all(goal["met"] for goal in document["goals"]):
            yield "Every goal is met."
    if old:
        yield f"As in {document['since']}: {old[0]['title']}"
    if left_out := [one for one in document["findings"] if one["kind"] == "stand_in"]:
        yield left_out[0]["title"]
