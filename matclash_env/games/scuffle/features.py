"""A SCUFFLE! deck as the general network reads it."""

from collections.abc import Iterable, Sequence

from matclash_env.cards.card_list import NOT_RULES
from matclash_env.core.features import (
    DeckFeatures,
    Features,
    Role,
    ability_features,
    entry_roles,
    features_of,
)
from matclash_env.core.observation import Layout
from matclash_env.games.scuffle.config import Card, ScuffleConfig
from matclash_env.games.scuffle.rules.actions import Move, Verb
from matclash_env.games.scuffle.rules.cards import NO_CARD
from matclash_env.jit.compiling import Code

_CHART_STEPS = 5


def deck_features(config: ScuffleConfig, moves: Iterable[Move], layout: Layout) -> DeckFeatures:
    cards = config.cards
    counts = [card.count for card in cards]
    charts = {chart: steps[:_CHART_STEPS] for chart, steps in config.charts}
    return DeckFeatures(
        features_of({**dict(config.rules), **charts, "cards": sum(counts)}),
        [_card_features(card, cards) for card in cards],
        counts,
        entry_roles(layout),
        [_roles(move) for move in moves],
    )


def _roles(move: Move) -> list[Role]:
    # No card is played in two of the ways up to END_PERIOD, so one role serves them all.
    verb = "play" if move.verb <= Verb.END_PERIOD else move.verb.label
    details = [Role(f"{move.verb.label} {move.detail.label}")] if isinstance(move.detail, Code) else []
    if move.card == NO_CARD:
        return details or [Role(verb)]
    return [Role(verb, move.card), *details]


def _card_features(card: Card, cards: Sequence[Card]) -> Features:
    def share(key: str, colour: str | None) -> float:
        """In percent."""
        copies = sum(other.count for other in cards if colour and getattr(other, key) == colour)
        return 100 * copies / sum(other.count for other in cards)

    own = {key: value for key, value in card if key not in ("name", "ability", *NOT_RULES)}
    own |= {f"{key} cards": share("colour", getattr(card, key)) for key in ("attack", "defend")}
    own |= {f"{key}s": share(key, card.colour) for key in ("attack", "defend")}
    # Hands are judged by position and colour together, which a sum of the two cannot say.
    own |= {
        f"{key} from": f"{getattr(card, key)} {card.position}" for key in ("attack", "defend") if card.attack
    }
    return features_of(own) | ability_features(card.abilities, ["position"])
