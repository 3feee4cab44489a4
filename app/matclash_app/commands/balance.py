"""Find the fewest and smallest changes that meet your goals for a config, and prove them."""

import argparse
import json
import textwrap
from collections.abc import Iterator
from typing import Any

from matclash_app.commands import (
    Outcome,
    add_budget_arguments,
    add_game_arguments,
    add_worker_arguments,
    keywords,
    resumable,
)
from matclash_app.progress import share_bar


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser)
    parser.add_argument(
        "--out", required=True, metavar="DIR", help="for the mended config, its page and its JSON"
    )
    parser.add_argument(
        "--goal",
        action="append",
        metavar="NAME=LOW..HIGH",
        help="starter, draws, length, ending.NAME, worth or worth.CARD, such as starter=48%%..52%%; "
        "may be repeated (default: no warning from the audit)",
    )
    parser.add_argument(
        "--keep",
        action="append",
        metavar="KEY",
        help="leave it alone, such as rules or deck.NAME; may be repeated",
    )
    add_budget_arguments(parser)
    add_worker_arguments(parser)


def run(options: argparse.Namespace) -> Outcome:
    # Imported here, so that the other commands do not wait for it.
    from matclash_audit import balance

    given = keywords(options, "config keep quick effort seed workers ray")
    with resumable(), share_bar("Balancing") as show:
        result = balance(options.game, options.out, goals=options.goal, on_progress=show, **given)
    unmet = "the goals are not met" if result["goals"] else "the audit still has warnings"
    return Outcome("\n".join(_lines(result)), result, [] if result["met"] else [unmet])


def _lines(result: dict[str, Any]) -> Iterator[str]:
    yield textwrap.fill(result["summary"], 100)
    for change in result["changes"]:
        earlier, now = (json.dumps(change[side], ensure_ascii=False) for side in ("from", "to"))
        remark = " (to keep the deck's size)" if change["traded"] else ""
        yield f"  {change['key']}: {earlier} -> {now}{remark}"
    if result["changes"]:
        yield _effects(result)
    if result["goals"] or result["warnings"]["before"]:
        yield ""
    for goal in result["goals"]:
        sides = [goal["before"], goal] if result["changes"] else [goal]
        yield f"{goal['verdict']:8} {goal['goal']}: {' -> '.join(map(_measured, sides))}"
    found = result["warnings"]
    for finding in [] if result["goals"] else found["gone"]:
        yield _told("gone", finding["summary"])
    for finding in found["after"]:
        yield _told("new" if finding in found["new"] else finding["severity"], finding["summary"])
    yield from (conflict["reason"] for conflict in result["conflicts"])
    for other in result["alternatives"]:
        yield "\n" + _told("or", other["summary"])
        yield f"{_effects(other)}\n  {other['config']}"
    yield f"\nThe config: {result['config']}\nThe report: {result['report']}"


def _effects(mend: dict[str, Any]) -> str:
    from matclash_audit.estimates import figure_text

    told = [
        f"{name} {' -> '.join(figure_text(figure['value'], figure['unit']) for figure in sides.values())}"
        for name, sides in mend["effects"].items()
    ]
    return textwrap.fill("; ".join(told), 100, initial_indent="  ", subsequent_indent="  ")


def _told(label: str, text: str) -> str:
    return textwrap.fill(f"{label:9}{text}", 100, subsequent_indent=" " * 9)


def _measured(judged: dict[str, Any]) -> str:
    from matclash_audit.estimates import figure_text

    if not (figure := judged["measured"]):
        return "not measured"
    value, low, high = (
        figure_text(number, figure["unit"]) for number in (figure["value"], *figure["interval"])
    )
    card = "" if judged["figure"] == judged["name"] else f"{judged['figure'].removeprefix('worth.')} "
    return f"{card}{value} ({low} to {high}, {figure['games']:,} games)"
