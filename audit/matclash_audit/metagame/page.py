"""The document of `meta` as one page of HTML, with nothing to fetch."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from matclash_audit.report.folder import Narration
from matclash_audit.report.page import templates
from matclash_env.core.game import Game


def render(game: Game, document: dict[str, Any], narrations: Mapping[str, Narration]) -> str:
    environment = templates()
    environment.filters.update(file_name=lambda path: Path(path).name)
    return environment.get_template("metagame/page.html.jinja").render(
        run=document,
        title=game.title,
        label=game.guide.card_label,
        text=game.guide.card_text,
        deck=game.card_names,
        narrations=narrations,
    )
