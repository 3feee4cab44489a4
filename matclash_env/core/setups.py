"""Setups: positions that a user names, in which a null is a card that chance picks."""

import functools
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any

import numpy as np
import pydantic
from pydantic import BeforeValidator, ValidationInfo

from matclash_env.core.pile import draw, left_after, pile_type, refill, stack
from matclash_env.core.state import Array, Record, as_record
from matclash_env.core.stores import Owner, Pile, Rest
from matclash_env.core.zones import Zone, Zones
from matclash_env.errors import InputError
from matclash_env.files.schema import BySeat, Listed, Seat, Section

Wanted = Sequence[int | None]
"""Kinds of card, with None where chance is to pick."""


def _match_card(typed: object, info: ValidationInfo) -> int | None:
    return None if typed is None else int(info.context.typed_cards.index(typed))  # type: ignore[union-attr]


Cards = Listed[Annotated[int | None, BeforeValidator(_match_card)]]
"""For a key of a `setup_type`: names as people type them, read as `Wanted`."""


class Dealer:
    """Sets aside the cards that a setup names, and deals its nulls from the rest.

    A seed's cards depend on the order in which `take` is called, so a game must keep to one.
    """

    def __init__(
        self, pile: Record, rng: Array, deck: Array, names: Sequence[str], wanted: Mapping[str, Wanted]
    ) -> None:
        """The pile is made to hold the `deck`, less what is `wanted` under each of the setup's keys."""
        self._pile, self._rng = pile, rng
        keys, listed, left = list[str](), list[int | None](), deck
        for key, cards in wanted.items():
            if not cards:
                continue
            keys.append(key)
            listed += cards
            try:
                left = left_after(deck, (card for card in listed if card is not None), names)
                if len(listed) > (size := int(np.sum(deck))):
                    raise InputError(f"lists {len(listed):,} cards, but the deck has {size:,}")
            except InputError as error:
                raise InputError(f"{' with '.join(keys)}: {error}") from None
        refill(pile, left)

    def take(self, cards: Wanted) -> list[int]:
        return [draw(self._pile, self._rng) if card is None else card for card in cards]


@functools.cache
def with_zone_keys(setup_type: type[Section], keys: tuple[tuple[str, bool], ...]) -> type[Section]:
    """The type, with `first` and each of these keys that it lacks. One that is owned takes a pair."""
    fields: dict[str, Any] = {"first": Seat | None}
    fields |= {key: BySeat[Cards | None] | None if owned else Cards | None for key, owned in keys}
    added: dict[str, Any] = {
        key: (kind, None) for key, kind in fields.items() if key not in setup_type.model_fields
    }
    return pydantic.create_model(setup_type.__name__, __base__=setup_type, **added)


def arrange_zones(zones: Zones, s: Record, setup: Any) -> None:
    """Put the named cards in their zones, and deal each other zone afresh, as many as the deal gave it."""
    if setup.first is not None:
        s.to_move = setup.first
    settable = [zone for zone in zones.declared.values() if zone.store.is_settable]
    if all(_named(setup, zone, owner) is None for zone in settable for owner in zone.owners):
        return
    whole = [zone for zone in settable if not zone.part_of]
    piles = [zone for zone in whole if isinstance(zone.store, Pile)]
    pile = next((zone for zone in piles if zone.setup), piles[0] if piles else None)
    if pile and pile.owned:  # Each seat has a deck of its own.
        groups = [[(zone, owner) for zone in whole if zone.owned] for owner in pile.owners]
        for zone in whole:
            if not zone.owned and _named(setup, zone, ()) is not None:
                raise InputError(f"{zone.setup}: each seat has its own deck, so say whose these are")
    else:
        groups = [[(zone, owner) for zone in whole for owner in zone.owners]]
    state = zones.array_of(s)
    shown = {
        (zone, owner): len(zone.store.cards(state, zones.r, owner))
        for zone in settable
        for owner in zone.owners
        if zone.part_of
    }
    for places in groups:
        _deal_again(zones, s, setup, places, pile)
    for (zone, owner), size in shown.items():
        cards = _named(setup, zone, owner)
        if cards is None:
            cards = zones.declared[str(zone.part_of)].store.cards(state, zones.r, owner)[:size]
        if None in cards:
            raise InputError(f"{zone.setup}: a card that was shown cannot be null")
        _put(zones, state, zone, owner, cards)


def _named(setup: Any, zone: Zone, owner: Owner) -> Wanted | None:
    cards = getattr(setup, zone.setup) if zone.setup else None
    return cards[owner[0]] if owner and cards is not None else cards


def _deal_again(
    zones: Zones, s: Record, setup: Any, places: list[tuple[Zone, Owner]], pile: Zone | None
) -> None:
    state, r = zones.array_of(s), zones.r
    dealt = {(zone, owner): zone.store.cards(state, r, owner) for zone, owner in places}
    stock = Counter(card for cards in dealt.values() for card in cards)
    rest = next((zone for zone in zones.declared.values() if isinstance(zone.store, Rest)), None)
    stock.update(map(zones.names.index, zones.places(s)[rest.name] if rest else ()))
    wanted, by_key = dict[tuple[Zone, Owner], Wanted](), dict[str, list[int | None]]()
    for (zone, owner), cards in dealt.items():
        named = _named(setup, zone, owner)
        wanted[zone, owner] = [None] * (0 if zone is pile else len(cards)) if named is None else named
        by_key.setdefault(zone.setup or zone.name, []).extend(wanted[zone, owner])
    spare_type = pile_type(stock.total())
    spare = as_record(np.zeros(spare_type.itemsize, np.uint8), spare_type)
    deck = np.array([stock[kind] for kind in range(len(zones.names))])
    dealer = Dealer(spare, s.rng, deck, zones.names, by_key)
    taken = {place: dealer.take(cards) for place, cards in wanted.items()}
    left = np.bincount(spare.cards[: spare.count], minlength=len(deck))
    if left.any() and not (pile or rest):
        raise InputError(f"{left.sum():,} of the cards are in no zone")
    for (zone, owner), cards in taken.items():
        if zone is pile and isinstance(zone.store, Pile):
            record = zone.store.record(state, r, owner)
            if left.sum() + len(cards) > len(record.cards):
                raise InputError(f"the {zone.name} has no room for the {left.sum():,} cards that are left")
            refill(record, left)
            stack(record, cards)
        else:
            _put(zones, state, zone, owner, cards)


def _put(zones: Zones, state: Array, zone: Zone, owner: Owner, cards: Iterable[Any]) -> None:
    zone.store.clear(state, zones.r, owner)
    try:
        for card in cards:
            zone.store.add(state, zones.r, owner, card)
    except InputError as error:
        raise InputError(f"{zone.setup}: {error}") from None
