"""A seat's observation, laid out by card. It follows from that observation and the config alone.

A position travels as one *flat row*: its deck's number, its `table`, and then each card's `copies`.
The arithmetic is NumPy's, or torch's where `xp` is torch.
"""

import math
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from matclash_env.by_card.columns import Columns, columns_of, has_chosen_rows
from matclash_env.core.features import DeckFeatures, Features, Role
from matclash_env.core.game import Game
from matclash_env.core.observation import Field, Layout
from matclash_env.core.state import Array
from matclash_env.errors import InputError
from matclash_env.files.layering import Settings
from matclash_env.registry import load_game

NO_CARD = -1
_LEAST_ROLES = 3


class CardObservation(NamedTuple):
    """`n` positions. The first three arrays have a row for each of those, and the rest for each deck."""

    table: Any
    """(n, columns): the observation's entries that are about no card."""
    copies: Any
    """(n, kinds, columns): where each kind of card is, as far as the seat knows."""
    deck: Any
    """(n,): each position's row of the arrays below."""
    options: Any
    """(decks, columns)"""
    cards: Any
    """(decks, kinds, columns): what each kind of card does."""
    is_card: Any
    """(decks, kinds): False for padding."""
    verbs: Any
    """(decks, actions, roles): an action is a few verbs, or 0 for padding."""
    targets: Any
    """(decks, actions, roles): the kind of card that each verb concerns, or -1."""


class Decks(NamedTuple):
    """The part of a `CardObservation` that no move changes."""

    options: Any
    cards: Any
    is_card: Any
    verbs: Any
    targets: Any

    def observation(self, flat: Any, columns: Columns, xp: Any = np) -> CardObservation:
        start, shape = 1 + len(columns.table), (self.cards.shape[1], len(columns.copies))
        copies = flat[:, start : start + math.prod(shape)].reshape(flat.shape[0], *shape)
        deck = flat[:, 0].astype(np.int64) if xp is np else flat[:, 0].long()
        return CardObservation(flat[:, 1:start], copies, deck, *self)


class Gather(NamedTuple):
    """How one deck's observations become flat rows, of deck 0."""

    sources: Any
    weights: Any
    """Both (layers, width): a column is the sum of these entries, so weighted. Most have one or none."""
    card_numbers: Any
    """(width,): where a column's entry names a card, the value that names this column's. Elsewhere 0."""

    def flat(self, observations: Any, xp: Any = np) -> Any:
        flat = sum(
            observations[:, at] * weight for at, weight in zip(self.sources, self.weights, strict=True)
        )
        if self.card_numbers is None:
            return flat
        return xp.where(self.card_numbers > 0, xp.sign(flat) * (xp.abs(flat) == self.card_numbers), flat)


class EncodedDeck:
    def __init__(self, game: Game, columns: Columns) -> None:
        features = game.deck_features()
        self.game, self.kinds = game, len(features.cards)
        self.gather = _gather(game, features, columns)
        roles = max(_LEAST_ROLES, *map(len, features.actions))
        verbs = np.zeros((len(features.actions), roles), np.int64)
        targets = np.full_like(verbs, NO_CARD)
        for action, its_roles in enumerate(features.actions):
            for place, role in enumerate(its_roles):
                verbs[action, place] = columns.number_or_spare("verbs", role.name)
                targets[action, place] = NO_CARD if role.card is None else role.card
        options = _matrix([features.options], columns, "options")[0]
        cards = _matrix(features.cards, columns, "cards")
        self.arrays = Decks(options, cards, np.ones(self.kinds, bool), verbs, targets)


def _matrix(rows: Sequence[Features], columns: Columns, array: str) -> Array:
    """Logarithms, since a pool of 999 should not drown a flag."""
    matrix = np.zeros((len(rows), len(getattr(columns, array))), np.float32)
    for row, features in zip(matrix, rows, strict=True):
        for name, value in features.items():
            row[columns.number_or_spare(array, name)] += math.copysign(math.log1p(abs(value)), value)
    return matrix


def _gather(game: Game, features: DeckFeatures, columns: Columns) -> Gather:
    width = flat_width(columns, len(features.cards))

    def column(role: Role) -> int | None:
        """None for a field that is newer than the columns, which a checkpoint may have stored long ago."""
        if role.card is None:
            at, start = columns.numbers["table"].get(role.name), 1
        else:
            at, start = columns.numbers["copies"].get(role.name), flat_width(columns, role.card)
        return None if at is None else start + at

    feeds: list[list[int]] = [[] for _ in range(width)]
    for entry, roles in enumerate(features.entries):
        for fed in filter(None, map(column, roles)):
            feeds[fed].append(entry)
    card_numbers = np.zeros(width, np.float32)
    for field in game.layout.fields:
        if has_chosen_rows(field):
            for entry, name in _named_entries(game.layout, field):
                if at := column(Role(name)):
                    feeds[at] = [entry]
        elif field.names_card:
            for (entry, name), kind in product(
                _named_entries(game.layout, field), range(len(features.cards))
            ):
                if at := column(Role(name, kind)):
                    feeds[at], card_numbers[at] = [entry], (kind + 1) / field.unit
    sources = np.zeros((max(1, *map(len, feeds)), width), np.int64)
    weights = np.zeros(sources.shape, np.float32)
    for at, entries in enumerate(feeds):
        sources[: len(entries), at], weights[: len(entries), at] = entries, 1
    return Gather(sources, weights, card_numbers if card_numbers.any() else None)


def _named_entries(layout: Layout, field: Field) -> list[tuple[int, str]]:
    """Each by its place in the whole field, whichever rows are shown."""
    places = np.arange(math.prod(field.shape)).reshape(field.shape or 1)[layout.rows[field.name]].ravel()
    return list(enumerate((f"{field.name}[{place}]" for place in places), layout.slices[field.name].start))


def flat_width(columns: Columns, kinds: int) -> int:
    return 1 + len(columns.table) + kinds * len(columns.copies)


def stacked(decks: Sequence[Decks], kinds: int = 1, actions: int = 1) -> Decks:
    """The `arrays` of some decks, padded to the largest, and to at least these sizes."""
    kinds = max(kinds, *(len(deck.cards) for deck in decks))
    by_action = (
        max(actions, *(len(deck.verbs) for deck in decks)),
        max(deck.verbs.shape[1] for deck in decks),
    )
    shapes = decks[0].options.shape, (kinds, decks[0].cards.shape[1]), (kinds,), by_action, by_action
    arrays = []
    for parts, shape, blank in zip(zip(*decks, strict=True), shapes, (0, 0, 0, 0, NO_CARD), strict=True):
        arrays.append(np.full((len(decks), *shape), blank, parts[0].dtype))
        for row, part in zip(arrays[-1], parts, strict=True):
            row[tuple(map(slice, part.shape))] = part
    return Decks(*arrays)


def widened(flat: Any, width: int, xp: Any = np) -> Any:
    """With zeros for the copies of the cards that are padding."""
    if flat.shape[1] >= width:
        return flat
    blank = xp.zeros_like(flat[:, :1])
    return xp.concatenate([flat, xp.broadcast_to(blank, (flat.shape[0], width - flat.shape[1]))], axis=1)


def card_encoder(game: str, config: Settings = None) -> Callable[[ArrayLike], CardObservation]:
    """A function from this deck's observations, of shape (n, size), to the same positions by card."""
    loaded = load_game(game, config)
    columns = columns_of(type(loaded))
    deck = EncodedDeck(loaded, columns)

    def encode(observation: ArrayLike) -> CardObservation:
        rows, decks = np.asarray(observation, np.float32), stacked([deck.arrays])
        if rows.ndim != 2 or rows.shape[1] != loaded.layout.size:
            raise InputError(
                f"observation: this deck's has shape (n, {loaded.layout.size}), not {rows.shape}"
            )
        flat = widened(deck.gather.flat(rows), flat_width(columns, decks.cards.shape[1]))
        return decks.observation(flat, columns)

    return encode
