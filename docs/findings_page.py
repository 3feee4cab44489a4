"""Audit every game, and rewrite the results in docs/findings.md.

    python docs/findings_page.py runs/audits [--quick]

A result that is already in that folder is not made again.
"""

import argparse
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import matclash_env
from matclash_audit import audit
from matclash_env.files.writing import write_whole

PAGE = Path(__file__).with_name("findings.md")
FIRST_HEADING = "## Budgets"
Json = dict[str, Any]
Row = dict[str, str]


def percent(figure: Json) -> str:
    low, high = figure["interval"]
    return f"{figure['value']:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def match(figure: Json | None) -> str:
    return "not played" if figure is None else f"{percent(figure)} of {figure['games']:,}"


def budget(result: Json) -> Row:
    spent = result["budget"]
    flags = ["--quick"] if result["quick"] else []
    if result["effort"] != 1:
        flags.append(f"--effort {result['effort']:g}")
    return {
        "flags": f"`{' '.join(flags)}`" if flags else "none",
        "steps of training": f"{spent['training_steps']:,}",
        "steps checked": f"{spent['checked_steps']:,}",
        "positions inspected": f"{spent['inspected_positions']:,}",
        "games of self-play": f"{spent['self_play_games']:,}",
    }


def balance(result: Json) -> Row:
    measured = result["balance"]
    return {
        "first to decide wins": percent(measured["starter_wins"]),
        "steps a game": f"{measured['steps']['value']:.0f}",
        "longest seen": f"{max(explorer['longest'] for explorer in result['explorers'].values()):,}",
        "wins from behind at half time": percent(measured["comebacks"]),
        "steps with a choice": f"{measured['real_choices']['value']:.0%}",
    }


def skill(result: Json) -> Row:
    rungs = {" v ".join(rung["bots"]): rung for rung in result["ladder"]}
    return {
        **{name: match(rungs.get(name)) for name in ("ppo v random", "ppo v heuristic", "search v ppo")},
        "a fixed order of moves v the best bot": match(result["policies"]["fixed order of preference"]),
        "the searched order v the best bot": match((result.get("best_order") or {}).get("wins")),
    }


def table(title: str, row_of: Callable[[Json], Row], results: dict[str, Json]) -> str:
    rows = [{"game": f"`{game}`", **row_of(result)} for game, result in results.items()]
    lines = [rows[0], ["---"] * len(rows[0]), *(row.values() for row in rows)]
    return "\n".join([title, "", *(f"| {' | '.join(cells)} |" for cells in lines)])


def findings(game: str, result: Json) -> str:
    lines = []
    for finding in result["findings"]:
        if finding["kind"] == "starter_edge":  # The table has that figure.
            continue
        severity = "" if finding["severity"] == "info" else f"**{finding['severity']}** "
        evidence = "".join(f" ({interval(figure)})" for figure in finding["evidence"]["figures"][:1])
        summary = finding["summary"].replace("*", r"\*").replace("<", r"\<")
        lines.append(f"- {severity}`{finding['kind']}`: {summary}{evidence}")
    return "\n".join([f"## `{game}`", "", *(lines or ["Nothing was found."])])


def interval(figure: Json) -> str:
    scale = 1 if figure["unit"] == "steps" else 100
    low, high = (scale * end for end in figure["interval"])
    return f"{low:.1f} to {high:.1f}, over {figure['games']:,}"


def audits(folder: Path, quick: bool) -> str:
    results = {}
    for game in matclash_env.GAMES:
        earlier = folder / game / "audit.json"
        if not earlier.exists():
            audit(game, earlier.parent, quick=quick)
        results[game] = json.loads(earlier.read_bytes())
    sections = [
        table(FIRST_HEADING, budget, results),
        table("## Balance", balance, results),
        table("## Skill", skill, results),
        *(findings(game, result) for game, result in results.items()),
    ]
    return "\n\n".join(sections)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--quick", action="store_true")
    given = parser.parse_args()
    opening = PAGE.read_text("utf-8").partition(FIRST_HEADING)[0]
    write_whole(PAGE, f"{opening}{audits(given.folder, given.quick)}\n".encode())


if __name__ == "__main__":
    main()
