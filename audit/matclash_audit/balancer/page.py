"""The balancer's document as one page of HTML, with nothing to fetch."""

import json
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2

from matclash_audit.balancer.trials import WARNING
from matclash_audit.estimates import figure_text
from matclash_env.core.game import Game

_LABELS = {
    "starter": "Wins of whoever decides first",
    "draws": "Games with no winner",
    "length": "Steps a game",
    "worth": "The worth of any card",
}


def render(game: Game, document: dict[str, Any]) -> str:
    def label(name: str) -> str:
        kind, _, part = name.removeprefix(WARNING).partition(".")
        if name.startswith(WARNING):
            return kind.replace("_", " ").capitalize() + (f": {game.guide.card_label(part)}" if part else "")
        if kind == "ending":
            return f"Games that end by {part.replace('_', ' ')}"
        return f"The worth of {game.guide.card_label(part)}" if part else _LABELS[name]

    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(
        figure=figure_text,
        label=label,
        thousands="{:,}".format,
        setting=lambda value: json.dumps(value, ensure_ascii=False),
        file_name=lambda path: Path(path).name,
    )
    template = environment.from_string((files(__package__) / "page.html.jinja").read_text("utf-8"))
    return template.render(
        run=document,
        title=game.title,
        style=(files("matclash_audit.report") / "style.css").read_text("utf-8"),
        worths=_worths_plot(game, document),
    )


def _worths_plot(game: Game, document: dict[str, Any]) -> str:
    # Slow to load, and no worker needs them.
    import matplotlib

    from matclash_audit.report import plots

    sides = ("after", "before") if document["changes"] else ("before",)
    worths = [
        {
            game.guide.card_label(name.removeprefix("worth.")): figure
            for name, figure in sorted(document[side].items(), key=lambda item: -item[1]["value"])
            if name.startswith("worth.")
        }
        for side in sides
    ]
    with matplotlib.rc_context(plots.STYLE):
        return plots.intervals(worths, "points of win rate", 0, width=8, legend=sides) if worths[0] else ""
