"""The size of a built deck, and the most copies that it may hold of each card."""

from collections.abc import Mapping

from matclash_agents.evaluation.deck_lists import cards_of, check_own_decks
from matclash_env.core.game import Game
from matclash_env.core.pile import MAX_DECK
from matclash_env.errors import InputError
from matclash_env.files.schema import whole_argument

COPIES = 4


def deck_rules(game: Game, size: object = None, copies: object = COPIES) -> tuple[int, dict[str, int]]:
    """A built deck's cards, and the most copies of each kind."""
    check_own_decks(game)
    cards = _usual_size(game) if size is None else whole_argument("size", size, 1, MAX_DECK)
    each = whole_argument("copies", copies, 1, MAX_DECK)
    limits = {name: row.get("limit") for name, row in cards_of(game).items()}
    return cards, {name: min(each if limit is None else limit, cards) for name, limit in limits.items()}


def usual_limits(game: Game) -> dict[str, int]:
    """The standard deck's size, and the usual copies, or more where the pool has too few kinds for that."""
    size = _usual_size(game)
    enough = (n for n in range(COPIES, size) if sum(deck_rules(game, size, n)[1].values()) >= size)
    return {"size": size, "copies": next(enough, COPIES)}


def require_enough_cards(size: int, most: Mapping[str, int]) -> None:
    if (allowed := sum(most.values())) < size:
        raise InputError(
            f"the pool's {len(most)} kinds of card allow {allowed} copies in all, too few for "
            f"a deck of {size}; allow more copies, or a smaller size"
        )


def _usual_size(game: Game) -> int:
    standard = type(game)()
    decks = standard.full_config()["decks"]
    return int(sum(decks[0].values())) if decks else standard.deck().total()
