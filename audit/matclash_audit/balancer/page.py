"""The balancer's document as one page of HTML, with nothing to fetch."""

from pathlib import Path
from typing import Any

from matclash_audit.findings import EXCESS, label_of
from matclash_audit.report.page import plotting, templates
from matclash_env.core.game import Game

_LABELS = {
    "starter": "Wins of whoever decides first",
    "draws": "Games with no winner",
    "length": "Steps a game",
    "worth": "The worth of any card",
}


def render(game: Game, document: dict[str, Any]) -> str:
    def label(name: str) -> str:
        kind, _, part = name.removeprefix(EXCESS).partition(".")
        if name.startswith(EXCESS):
            return kind.replace("_", " ").capitalize() + (f": {label_of(game, part)}" if part else "")
        if kind == "use":
            return f"Games in which {label_of(game, part)} is played, of those where it may be"
        if kind == "ending":
            return f"Games that end by {part.replace('_', ' ')}"
        return f"The worth of {label_of(game, part)}" if part else _LABELS[name]

    environment = templates()
    environment.filters.update(label=label, file_name=lambda path: Path(path).name)
    return environment.get_template("balancer/page.html.jinja").render(
        run=document,
        title=game.title,
        worths=_worths_plot(game, document),
    )


def _worths_plot(game: Game, document: dict[str, Any]) -> str:
    sides = ("after", "before") if document["changes"] else ("before",)
    worths = [
        {
            label_of(game, name.removeprefix("worth.")): figure
            for name, figure in sorted(document[side].items(), key=lambda item: -item[1]["value"])
            if name.startswith("worth.")
        }
        for side in sides
    ]
    with plotting() as plots:
        return str(plots.intervals(worths, "points of win rate", 0, 8, sides)) if worths[0] else ""
