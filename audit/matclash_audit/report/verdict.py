"""The report's opening: one headline, and the findings to act on first."""

from collections.abc import Sequence
from typing import Any

from matclash_env.render.words import counted

_Plain = dict[str, Any]
_STEPS_SHOWN = 3


def verdict(findings: Sequence[_Plain], goals: Sequence[_Plain]) -> _Plain:
    """Of the document's findings, which are in order of weight."""
    serious = [finding for finding in findings if finding["severity"] != "info"]
    level = serious[0]["severity"] if serious else "clear"
    if serious:
        headline = ["The rules are broken." if level == "error" else "Needs work.", serious[0]["title"]]
        if serious[1:]:
            headline.append(f"{counted(len(serious) - 1, 'more problem')} to look at.")
    else:
        headline = ["No broken rule and no flaw of design was found."]
        if goals and all(goal["met"] for goal in goals):
            headline.append("Every goal is met.")
    steps = [f"{finding['title']} {finding['advice']}" for finding in first_steps(findings)]
    return {"level": level, "headline": " ".join(headline), "next": steps}


def first_steps(findings: Sequence[_Plain]) -> list[_Plain]:
    """The findings to act on first. With nothing serious, those most worth knowing."""
    serious = [finding for finding in findings if finding["severity"] != "info"]
    return (serious or [finding for finding in findings if finding["kind"] != "difference"])[:_STEPS_SHOWN]
