"""Which table a game gets, and the public facts that its script draws from, beyond the view."""

from collections.abc import Sequence
from typing import Any

from matclash_app.session.session import Step
from matclash_env.core.game import Game, View
from matclash_env.games.grapple import Grapple
from matclash_env.games.mat_clash.game import MatClash
from matclash_env.games.scraplords import ScrapLords
from matclash_env.games.scuffle import Scuffle


class Layout:
    """The plain table, which works for any game."""

    table = "plain"
    """A script in `static/tables/`."""

    def __init__(self, game: Any) -> None:
        self.game = game

    def pitch(self) -> str:
        return ""

    def printed(self, card: str) -> dict[str, Any]:
        """What a card's face shows besides its words."""
        return {}

    def limits(self) -> dict[str, Any]:
        return {}

    def extras(self, view: View, steps: Sequence[Step]) -> dict[str, Any]:
        """More of the position that these steps led to. The view's seat must have seen all of it."""
        return {"picture": self.game.render_text(view)} if self.table == "plain" else {}


class _MatClash(Layout):
    table = "mat_clash"

    def pitch(self) -> str:
        if self.game.dual:
            return "Bout after bout, for team points."
        if self.game.freestyle:
            return "Big throws, leg laces and quick falls."
        return "Shoot, sprawl and go for the pin. Start here."

    def printed(self, card: str) -> dict[str, Any]:
        return dict(self.game.card_face(card))

    def extras(self, view: View, steps: Sequence[Step]) -> dict[str, Any]:
        """The bout's cards in the order of play. All are played face up."""
        plays = [
            {"seat": step.seat, "card": played[1], "wild": played[0] != played[1]}
            for step in steps
            if (played := self.game.played_as(step.move))
        ]
        return {"trail": plays[len(plays) - sum(map(len, view["played"])) :]}


class _Scuffle(Layout):
    table = "scuffle"

    def pitch(self) -> str:
        return "Build a row of colours, then attack on one that they cannot match."

    def printed(self, card: str) -> dict[str, Any]:
        return dict(self.game.cards[card].model_dump(mode="json"))


class _Grapple(Layout):
    table = "grapple"

    def pitch(self) -> str:
        return "Every hold is a hand of poker, played for your own stamina."

    def limits(self) -> dict[str, Any]:
        return {"pools": dict(self.game.config.pools)}


class _ScrapLords(Layout):
    table = "scraplords"

    def pitch(self) -> str:
        return "March your scrapyard crew across the board and collect bounties."

    def printed(self, card: str) -> dict[str, Any]:
        return dict(self.game.config.cards[self.game.card_names.index(card)].model_dump(mode="json"))

    def limits(self) -> dict[str, Any]:
        return dict(self.game.config.rules)


_LAYOUTS = {MatClash: _MatClash, Scuffle: _Scuffle, Grapple: _Grapple, ScrapLords: _ScrapLords}


def layout_of(game: Game) -> Layout:
    return next((layout for kind, layout in _LAYOUTS.items() if isinstance(game, kind)), Layout)(game)
