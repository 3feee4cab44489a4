"""The limits on a deck that a player builds from a game's cards."""

from matclash_app.web.layouts import layout_of
from matclash_audit.building.request import COPIES, deck_rules
from matclash_env.core.game import Game
from matclash_env.errors import InputError


def require_own_decks(game: Game) -> None:
    if not layout_of(game).has_own_decks:
        raise InputError(f"in {game.title} both players draw from one shared deck, so there is none to build")


def usual_limits(game: Game) -> dict[str, int]:
    """The standard deck's size, and the house's copies, or more where the pool has too few kinds for that."""
    size, _ = deck_rules(game)
    enough = (copies for copies in range(COPIES, size) if sum(most_copies(game, copies).values()) >= size)
    return {"size": size, "copies": next(enough, COPIES)}


def most_copies(game: Game, copies: int) -> dict[str, int]:
    return {card.name: copies if card.limit is None else card.limit for card in game.config.cards}


def require_enough_cards(game: Game, size: int, copies: int) -> None:
    if (allowed := sum(most_copies(game, copies).values())) < size:
        raise InputError(
            f"these limits allow {allowed} cards in all, too few for a deck of {size}; "
            "allow more copies, or a smaller deck"
        )
