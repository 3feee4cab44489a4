"""What a newcomer is told and shown. A guide works from views alone, so it cannot give a secret away."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from matclash_env.render.words import status, titled


class Guide:
    """The plain guide, which any game can use. A game's own says more."""

    def __init__(self, game: Any) -> None:
        self.game = game

    def rules(self) -> list[str]:
        """How to play under this config, in a few short paragraphs."""
        return [f"{self.game.title}. On your turn, choose one of the legal moves."]

    def card_label(self, card: str) -> str:
        return titled(card)

    def card_text(self, card: str) -> str:
        """What a card does."""
        return ""

    def card_actions(self, card: str, view: dict[str, Any]) -> list[str]:
        """The legal actions that play this card of the view's hand. One that only discards it comes last."""
        return [card] if card in view["legal"] else []

    def why_not(self, card: str, view: dict[str, Any]) -> str:
        """Why a card of the view's hand has no legal action, or can only be discarded. Else empty."""
        if not view["legal"]:
            return "The game is over." if view["result"] else "It is not your move."
        return self._obstacle(card, view)

    def playable(self, card: str, view: dict[str, Any]) -> bool | None:
        """Whether a card of the view's hand can be played now. None while the seat waits."""
        return not self._obstacle(card, view) if view["legal"] else None

    def prompt(self, view: dict[str, Any]) -> str:
        """What the seat to move is being asked."""
        if not view["legal"]:
            return "The game is over." if view["result"] else "It is your opponent's move."
        return self._question(view)

    def verdict(self, view: dict[str, Any]) -> str:
        """The result, as the view's seat is told it."""
        winner, how = view["result"]["winner"], view["result"]["how"].replace("_", " ")
        outcome = "No winner" if winner is None else "You win" if winner == view["seat"] else "You lose"
        return f"{outcome} ({how})."

    def action_label(self, action: str, view: dict[str, Any]) -> str:
        """A few words that no other legal action shares."""
        return self.card_label(action)

    def action_text(self, action: str, view: dict[str, Any]) -> str:
        """What a legal action would do here."""
        return self.card_text(action)

    def is_partial(self, action: str, view: dict[str, Any]) -> bool:
        """Whether a legal action only picks a part of a longer one, so that it may be taken back for free.

        It draws and reveals nothing, and leaves the move with the seat.
        """
        return False

    def frame(self, view: dict[str, Any]) -> NDArray[np.uint8]:
        """What `Game.render_image` gives unless a game has its own: the view's text, as pixels."""
        from matclash_env.render.canvas import Canvas  # Pillow is slow to load, and needed only for images.

        canvas = Canvas(self.game.title)
        canvas.listing(self.game.render_text(view))
        return canvas.finish(status(view))

    def _obstacle(self, card: str, view: dict[str, Any]) -> str:
        """`why_not`, for the seat to move."""
        return "" if self.card_actions(card, view) else "It cannot be played now."

    def _question(self, view: dict[str, Any]) -> str:
        """`prompt`, for the seat to move."""
        return "Your move."
