"""A config as plain values under the keys by which an edit names them, such as `cards.takedown.points`."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from matclash_env.core.game import Game
from matclash_env.files.names import Names
from matclash_env.files.schema import Key
from matclash_env.files.walking import walk

Edits = Mapping[Key, Any]
"""New values for options, for `("deck", NAME)` and for `("cards", NAME, KEY)`."""
Row = dict[str, Any]


def card_rows(game: Game) -> dict[str, Row]:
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


def counts_by_option(game: Game) -> dict[Key, int]:
    """The options that count a card, as a deck for each seat does. With any, the list's counts are idle."""
    deck = game.deck()
    return {key: value for key, value in option_values(game) if key[-1] in deck and type(value) is int}


def config_with(game: Game, edits: Edits, added: Sequence[Row] = ()) -> dict[str, Any]:
    """The game's config with these values, and any added cards."""
    config, rows, groups = copy.deepcopy(game.full_config()), card_rows(game), card_groups(game)
    on_cards = {key: value for key, value in edits.items() if rows and key[0] in ("cards", "deck")}
    for key, value in edits.items():
        if key not in on_cards:
            part_at(config, key[:-1])[key[-1]] = value
    for (section, name, *field), value in on_cards.items():
        cards = groups[str(name)]
        for at, card in enumerate(cards):
            if section == "deck":
                rows[card]["count"] = share_of(value, len(cards), at)
            else:
                rows[card][str(field[0])] = value
    if not on_cards and not added:
        return config
    listed = [*rows.values(), *added]
    if counts_by_option(game):
        listed = [{key: value for key, value in row.items() if key != "count"} for row in listed]
    return {key: value for key, value in config.items() if key != "deck"} | {"cards": listed}


def rows_named(game: Game, typed: Sequence[Row], name: str) -> list[int]:
    """Which of a card list's rows, as they were typed, a name stands for."""
    assert game.card_list is not None
    groups = game.card_list.groups(typed)
    return groups.get(Names("card", groups, game.aliases).find(name) or "", [])


def part_at(config: Any, key: Key) -> Any:
    for step in key:
        config = config[step]
    return config


def share_of(total: int, cards: int, at: int) -> int:
    """As `deck` spreads a count over the cards that share a name."""
    return total // cards + (at < total % cards)
