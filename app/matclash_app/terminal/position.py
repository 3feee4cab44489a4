"""A position and its commentary, in colour."""

import re
from collections.abc import Sequence

from rich.console import Group
from rich.panel import Panel
from rich.text import Text

from matclash_app.terminal.screen import words
from matclash_env.core.game import Game, View
from matclash_env.render.words import player, tally


class PositionPrinter:
    def __init__(self, game: Game, names: Sequence[str]) -> None:
        self._game, self._title = game, " against ".join(names)
        joined = sorted((card for card in game.deck() if "_" in card), key=len, reverse=True)
        self._joined_names = re.compile(rf"\b({'|'.join(map(re.escape, joined)) or '(?!)'})\b")

    def panel(self, view: View, rival: View | None = None) -> Panel:
        """With `rival`, the other seat's view, both hands are shown."""
        lines = self._game.render_text(view)
        if rival is not None:
            hand = tally(map(self._game.guide.card_label, rival["hand"]))
            lines = [*lines, f"{player(rival['seat'])}'s hand: {hand}"]
        body = Group(*(_coloured(words(line)) for line in lines))
        return Panel(body, title=words(self._title, "bold"), title_align="left", border_style="dim")

    def commentary(self, text: str) -> Text:
        label = self._game.guide.card_label
        return _coloured(words(self._joined_names.sub(lambda card: label(card[0]).lower(), text)))


def _coloured(text: Text) -> Text:
    for colour, style in (("blue", "dodger_blue2"), ("yellow", "yellow"), ("green", "green")):
        text.highlight_regex(rf"(?i)\b{colour}\b", style)
    text.highlight_regex(r"\w+[♦♥]", "bold red")
    return text
