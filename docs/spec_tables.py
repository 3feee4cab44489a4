"""Write each game's spec tables into its page: `python docs/spec_tables.py`.

A page marks the place with `<!-- spec: GAME -->` and `<!-- end of spec -->`. After those,
`<!-- more fields: GAME -->` with the same end lists the fields that only some configs show.
"""

import itertools
import math
import re
from pathlib import Path

from matclash_env.core.game import Game
from matclash_env.registry import load_game

PAGES = Path(__file__).parent / "games"
_SPEC = re.compile(r"(<!-- (spec|more fields): (\w+) -->\n).*?(<!-- end of spec -->)", re.DOTALL)


def _extends(game: Game, base: Game) -> bool:
    slices = list(game.layout.slices.items())[: len(base.layout.slices)]
    return game.action_names == base.action_names and slices == list(base.layout.slices.items())


def spec(game: Game, earlier: list[Game]) -> str:
    """Only what is new, where the game extends one that is earlier on its page."""
    base = next((each for each in earlier if _extends(game, each)), None)
    actions = ", ".join(f"{index} `{name}`" for index, name in enumerate(game.action_names))
    lines = [
        f"`{game.versioned_name()}` has {len(game.action_names)} actions and an observation of "
        f"{game.layout.size} numbers. Its endings: {', '.join(f'`{name}`' for name in game.endings)}.",
        "",
        f"Its actions and its first entries are those of `{base.name}`." if base else f"Actions: {actions}.",
        "",
        "| entries | field | divided by | meaning |",
        "| --- | --- | --- | --- |",
    ]
    for field in game.layout.fields[len(base.layout.fields) if base else 0 :]:
        part = game.layout.slices[field.name]
        entries = str(part.start) if part.stop == part.start + 1 else f"{part.start}-{part.stop - 1}"
        lines.append(f"| {entries} | `{field.name}` | {field.unit:g} | {field.meaning} |")
    for order, names in () if base else game.orders().items():
        lines += ["", f"{order}: {', '.join(f'`{name}`' for name in names)}."]
    return "\n".join(lines) + "\n"


def more_fields(game: Game, earlier: list[Game]) -> str:
    """Those that no spec on the page has. Each comes after the field that is named beside it."""
    listed = {name for each in (game, *earlier) for name in each.layout.slices}
    lines = ["| field | after | entries | divided by | meaning |", "| --- | --- | --- | --- | --- |"]
    for before, field in itertools.pairwise(game.core.fields):
        if field.name not in listed:
            entries = "by config" if field.rows else "by kind" if field.by_card else math.prod(field.shape)
            lines.append(
                f"| `{field.name}` | `{before.name}` | {entries} | {field.unit:g} | {field.meaning} |"
            )
    return "\n".join(lines) + "\n"


def with_fresh_specs(page: str) -> str:
    games: list[Game] = []

    def fresh(found: re.Match[str]) -> str:
        game = load_game(found[3])
        table = spec(game, games) if found[2] == "spec" else more_fields(game, games)
        games.append(game)
        return f"{found[1]}\n{table}\n{found[4]}"

    return _SPEC.sub(fresh, page)


if __name__ == "__main__":
    for path in sorted(PAGES.glob("*.md")):
        path.write_text(with_fresh_specs(path.read_text("utf-8")), "utf-8")
