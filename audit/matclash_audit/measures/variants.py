"""A config with one thing changed."""

import copy
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from matclash_env.core.game import Game
from matclash_env.errors import InputError, InputWarning
from matclash_env.files.schema import Key, key_text

_CARD_SECTIONS = ("cards", "deck", "decks")


@dataclass(frozen=True)
class Variant:
    key: str
    cards: tuple[str, ...]
    change: str
    """In words, as advice."""
    settings: tuple[dict[str, Any], ...]
    """Whole configs. The first that the game accepts is played."""

    def made(self, kind: type[Game]) -> Game | None:
        for settings in self.settings:
            try:
                with warnings.catch_warnings(action="ignore", category=InputWarning):
                    return kind(settings)
            except InputError:
                continue
        return None


def card_rows(game: Game) -> dict[str, dict[str, Any]]:
    """The card list by the names of `Game.deck`, with its counts. Empty in a game that has none."""
    if game.card_list is None:
        return {}
    rows, deck = game.card_list.with_blanks(game.config.model_dump(mode="json")["cards"]), game.deck()
    names = game.card_list.full_names(rows)
    return {name: row | {"count": deck[name]} for name, row in zip(names, rows, strict=True)}


def options_undone(game: Game) -> Iterator[Variant]:
    """For each option that differs from the default: the config with that one put back."""
    usual = dict(_options(type(game)().full_config()))
    for key, value in _options(game.full_config()):
        if key in usual and usual[key] != value:
            yield _with_option(game, key, usual[key], "back to")


def flags_flipped(game: Game) -> Iterator[Variant]:
    usual = dict(_options(type(game)().full_config()))
    for key, value in _options(game.full_config()):
        if isinstance(value, bool) and usual.get(key, value) == value:
            yield _with_option(game, key, not value, "to")


def cards_undone(game: Game) -> Iterator[Variant]:
    """For each card that differs from the standard one: the config with that card put back, or taken out."""
    usual, label = card_rows(type(game)()), game.guide.card_label
    has_counts = not game.full_config().get("decks")
    for card, row in card_rows(game).items():
        if card not in usual:
            yield from [without(game, card)] * bool(row["count"])
            continue
        # A list of other cards grows by itself when a card is added.
        keys = [key for key in {**row, **usual[card]} if key != "count" or has_counts]
        changed = {key: usual[card].get(key) for key in keys if row.get(key) != usual[card].get(key)}
        changed = {
            key: value for key, value in changed.items() if not isinstance(value or row.get(key), list)
        }
        if changed:
            told = ", ".join(f"{key} {_text(value)}" for key, value in changed.items())
            key = f"cards.{card}" + f".{next(iter(changed))}" * (len(changed) == 1)
            yield Variant(
                key, (card,), f"put {label(card)} back to {told}", (_with_card(game, card, changed),)
            )


def without(game: Game, card: str) -> Variant:
    """One copy stays if the game needs it, as a draft needs an even number."""
    counts = range(min(game.deck()[card], 2))
    settings = tuple(_with_card(game, card, {"count": count}) for count in counts if game.card_list)
    return Variant(f"cards.{card}.count", (card,), f"take {game.guide.card_label(card)} out", settings)


def _with_card(game: Game, card: str, changes: Mapping[str, Any]) -> dict[str, Any]:
    config, rows = game.full_config(), card_rows(game)
    rows[card] |= changes
    if config.get("decks") and "count" in changes:
        for deck in config["decks"]:
            deck[card] = min(deck.get(card, 0), changes["count"])
    if config.get("decks"):
        rows = {name: row | {"count": 1} for name, row in rows.items()}
    return {key: value for key, value in config.items() if key != "deck"} | {"cards": list(rows.values())}


def _with_option(game: Game, key: Key, value: object, to: str) -> Variant:
    part = config = copy.deepcopy(game.full_config())
    for step in key[:-1]:
        part = part[step]  # type: ignore[index]
    part[key[-1]] = value  # type: ignore[index]
    name = key_text(key)
    change = f"leave {name} unset" if value is None else f"set {name} {to} {_text(value)}"
    return Variant(name, (), change, (config,))


def _options(settings: Any, key: Key = ()) -> Iterator[tuple[Key, Any]]:
    if isinstance(settings, Mapping):
        for name, part in settings.items():
            if key or name not in _CARD_SECTIONS:
                yield from _options(part, (*key, name))
    elif isinstance(settings, list) and settings and all(isinstance(part, Mapping) for part in settings):
        for index, part in enumerate(settings):
            yield from _options(part, (*key, index))
    else:
        yield key, settings


def _text(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_text, value))}]"
    return "none" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
