"""The balancer's document as one page of HTML, with nothing to fetch."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from matclash_audit.findings import label_of
from matclash_audit.report.page import plotting, templates
from matclash_audit.words import setting_name
from matclash_env.core.game import Game
from matclash_env.files.schema import Key


def render(game: Game, document: dict[str, Any], kept: Sequence[Key]) -> str:
    environment = templates(game)
    environment.filters.update(file_name=lambda path: Path(path).name)
    return environment.get_template("balancer/page.html.jinja").render(
        run=document,
        title=game.title,
        kept=[_kept_in_words(game, key) for key in kept],
        label=partial(label_of, game),
        worths=_worths_plot(game, document),
    )


def _kept_in_words(game: Game, key: Key) -> str:
    whole = {"rules": "the rules", "deck": "every card's copies", "cards": "what the cards say"}
    if not key[1:] and key[0] in whole:
        return whole[str(key[0])]
    return "'s ".join(filter(None, setting_name(game, key)))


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
