"""A config as plain values under the keys by which an edit names them, such as `cards.takedown.points`."""

from collections.abc import Iterator
from typing import Any

from matclash_env.core.game import Game
from matclash_env.files.schema import Key
from matclash_env.files.walking import walk


def card_rows(game: Game) -> dict[str, dict[str, Any]]:
    """The card list by the names of `Game.deck`, with its counts. Empty in a game that has none."""
    if game.card_list is None:
        return {}
    rows, deck = game.card_list.with_blanks(game.config.model_dump(mode="json")["cards"]), game.deck()
    names = game.card_list.full_names(rows)
    return {name: row | {"count": deck[name]} for name, row in zip(names, rows, strict=True)}


def card_groups(game: Game) -> dict[str, tuple[str, ...]]:
    """The cards that each name of the card list stands for, the shared names first."""
    rows = card_rows(game)
    names = list(rows)
    groups = game.card_list.groups(list(rows.values())) if game.card_list else {}
    return {name: tuple(names[index] for index in group) for name, group in groups.items()}


def option_values(game: Game) -> Iterator[tuple[Key, Any]]:
    """All but the card list and its counts."""
    for key, value in walk(game.full_config()):
        if not (game.card_list and key[0] in ("cards", "deck")):
            yield key, value


def plain_values(game: Game) -> dict[Key, Any]:
    """Every value of a config by its key, with cards by name. A shared name has what all its cards have."""
    rows, values = card_rows(game), dict(option_values(game))
    fields = game.card_list.card_type.model_fields if game.card_list else {}
    for name, cards in card_groups(game).items():
        values["deck", name] = sum(rows[card]["count"] for card in cards)
        for key, declared in fields.items():
            first, *others = (rows[card].get(key, declared.default) for card in cards)
            if key != "count" and all(other == first for other in others):
                values["cards", name, key] = first
    return values


def as_played(game: Game) -> tuple[Any, ...]:
    """Equal for two configs with the same options and the same cards in the deck, however they are typed."""
    return dict(option_values(game)), [row for row in card_rows(game).values() if row["count"]]


def part_at(config: Any, key: Key) -> Any:
    for step in key:
        config = config[step]
    return config


def share_of(total: int, cards: int, at: int) -> int:
    """As `deck` spreads a count over the cards that share a name."""
    return total // cards + (at < total % cards)
