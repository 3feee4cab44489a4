"""Look for broken rules and degenerate strategies, and write a report."""

import argparse
import textwrap
from collections.abc import Iterator
from typing import Any

from matclash_app.commands import (
    Outcome,
    add_budget_arguments,
    add_game_arguments,
    add_worker_arguments,
    keywords,
)
from matclash_app.progress import share_bar
from matclash_env.render.words import counted

_FAILING = {None: (), "warning": ("error", "warning"), "error": ("error",)}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_game_arguments(parser)
    parser.add_argument(
        "--out", required=True, metavar="DIR", help="for the report, its JSON and its replays"
    )
    parser.add_argument(
        "--against",
        metavar="FILE",
        help="a second config to compare with, such as 'default' or an earlier audit.json",
    )
    parser.add_argument(
        "--since",
        metavar="FILE",
        help="your last version, or its audit.json, to tell what is new since (default: the standard deck)",
    )
    parser.add_argument(
        "--goal",
        action="append",
        metavar="NAME=LOW..HIGH",
        help="an aim of your own, such as starter=48%%..52%%; missing it is a warning. Give any number",
    )
    add_budget_arguments(parser, quick="short training, fewer games, and no search")
    parser.add_argument(
        "--fail-on",
        choices=("warning", "error"),
        help="exit with 1 after a finding that is at least this bad",
    )
    add_worker_arguments(parser)


def run(options: argparse.Namespace) -> Outcome:
    # Imported here, so that the other commands do not wait for it.
    from matclash_audit import audit

    given = keywords(options, "config against since quick effort seed workers ray")
    with share_bar("Auditing") as show:
        result = audit(options.game, options.out, goals=options.goal, on_progress=show, **given)
    findings = result["findings"]
    severities = [finding["severity"] for finding in findings]
    errors, warnings = (counted(severities.count(severity), severity) for severity in ("error", "warning"))
    notes = f"{severities.count('info')} for information"
    lines = [
        textwrap.fill(result["verdict"]["headline"], 100),
        *(
            textwrap.fill(card["line"], 100, initial_indent="  ", subsequent_indent="    ")
            for card in result["new_cards"]
        ),
        *_how_to_settle(result),
        *(
            f"  {goal['goal']}: {goal['verdict'].replace('unclear', 'not proven')}"
            for goal in result["goals"]
        ),
        "",
        *map(_told, findings),
        "",
        f"{errors}, {warnings} and {notes}, after {result['coverage']['games']:,} games.",
        result["note"],
        f"The report: {result['report']}",
    ]
    failing = sum(severity in _FAILING[options.fail_on] for severity in severities)
    failures = [f"--fail-on {options.fail_on}: the audit has {counted(failing, 'such finding')}"]
    return Outcome("\n".join(lines).strip(), result, failures if failing else [])


def _how_to_settle(result: dict[str, Any]) -> Iterator[str]:
    from matclash_audit.budget import MOST_EFFORT

    effort = result["effort"] * max((card["more_games"] or 0 for card in result["new_cards"]), default=0)
    if 0 < effort <= MOST_EFFORT:
        yield f"  For a firm answer, run again with --effort {effort:g}."
    elif effort and result["quick"]:
        in_full = min(effort / 4, MOST_EFFORT)
        yield f"  For a firm answer, run again without --quick, and with --effort {in_full:g}."
    elif effort:
        yield f"  --effort {MOST_EFFORT} is the most, so audit fewer new cards at a time."


def _told(finding: dict[str, Any]) -> str:
    indent = " " * 9
    told = textwrap.fill(f"{finding['severity']:9}{finding['summary']}", 100, subsequent_indent=indent)
    if finding["severity"] == "info" and finding["kind"] != "unmeasured_card":
        return told
    advice = textwrap.fill(f"try: {finding['advice']}", 100, initial_indent=indent, subsequent_indent=indent)
    if finding["replay"]:
        advice += f"\n{indent}replay: {finding['replay']} (move {finding['move']})"
    return f"{told}\n{advice}"
