"""A pool of cards, and the decks to beat."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from matclash_agents.evaluation.deck_lists import (
    DeckList,
    cards_of,
    check_own_decks,
    read_decks,
    shared_config,
)
from matclash_env.core.game import Game
from matclash_env.core.state import Array
from matclash_env.errors import InputError

MAX_OPPONENTS = 32


@dataclass(frozen=True)
class Pool:
    """A deck is an array of copies, with a place for each of `names`."""

    game: Game
    """As the user gave it. Its cards are the pool."""
    config: dict[str, Any]
    """With the opponents' own cards too."""
    names: list[str]
    places: dict[str, int]
    """Of the pool's cards."""
    opponents: dict[str, Array]

    @classmethod
    def of(cls, game: Game, against: Sequence[Any] | Mapping[str, Any] | None = None) -> "Pool":
        check_own_decks(game)
        decks = [] if against is None else read_decks(game, against)
        if against is not None and not 1 <= len(decks) <= MAX_OPPONENTS:
            raise InputError(f"against: expected 1 to {MAX_OPPONENTS} decks, but found {len(decks)}")
        # A card that an opponent defines otherwise is renamed. Numbers find the pool's again.
        cards = cards_of(game)
        counted_off = DeckList("the pool", {name: number for number, name in enumerate(cards, 1)}, cards)
        config, (numbers, *counts) = shared_config(game, [counted_off, *decks])
        names = [card["name"] for card in config["cards"]] if game.card_list else list(cards)
        place_of = {number: names.index(name) for name, number in numbers.items()}
        return cls(
            game,
            config,
            names,
            {name: place_of[number] for name, number in counted_off.counts.items()},
            {
                deck.name: np.array([own.get(name, 0) for name in names], np.int16)
                for deck, own in zip(decks, counts, strict=True)
            },
        )

    def array(self, counts: Mapping[str, int]) -> Array:
        deck = np.zeros(len(self.names), np.int16)
        for name, count in counts.items():
            deck[self.places[name]] = count
        return deck

    def counts(self, deck: Array) -> dict[str, int]:
        return {name: int(deck[place]) for name, place in self.places.items() if deck[place]}

    def table_config(self, first: Array, second: Array) -> dict[str, Any]:
        decks = [
            {name: int(count) for name, count in zip(self.names, deck, strict=True) if count}
            for deck in (first, second)
        ]
        return self.config | {"decks": decks}

    def table(self, first: Array, second: Array) -> Game:
        """The game between two decks."""
        return type(self.game)(self.table_config(first, second), source="the decks together")


@dataclass(frozen=True)
class Field:
    """Decks, and how often each is met."""

    decks: Array
    shares: Array

    @classmethod
    def even(cls, decks: Sequence[Array]) -> "Field":
        return cls(np.array(decks), np.full(len(decks), 1 / len(decks)))

    @property
    def leader(self) -> Array:
        deck: Array = self.decks[self.shares.argmax()]
        return deck

    def draw(self, games: int, rng: np.random.Generator) -> Array:
        """The number of a deck for each game, as near to the shares as can be. Two games share a deal."""
        deals = -(-games // 2)
        places = (np.arange(deals) + rng.random()) / deals * self.shares.sum()
        drawn = np.searchsorted(self.shares.cumsum(), places).clip(max=len(self.shares) - 1)
        return np.repeat(drawn, 2)[:games]
