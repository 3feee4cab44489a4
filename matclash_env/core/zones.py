"""A place for cards is declared once, as a zone. What is where, and who knows it, follow from that."""

import enum
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from matclash_env.core.state import Array, Record
from matclash_env.core.stores import Owner, Rest, Store, Tiles
from matclash_env.errors import InputError

Places = dict[str, list[str]]


class Seen(enum.Enum):
    """Who sees a zone's cards. Both seats always know how many there are."""

    BOTH = enum.auto()
    OWNER = enum.auto()
    NOBODY = enum.auto()


@dataclass(frozen=True)
class Zone:
    name: str
    store: Store
    _: KW_ONLY
    owned: bool = False
    """Each seat has one."""
    seen_by: Seen | Callable[[Record, Record, int], object] = Seen.BOTH
    """Or `(s, r, seat)`: whether a seat that does not own it sees it now."""
    part_of: str | None = None
    """Its cards lie in that zone, and have been shown to both seats."""
    held: bool | None = None
    """Its cards count as its owner's in the audit. By default, if only the owner sees them."""
    when: Callable[[Record], object] | None = None
    """`(r)`: whether this config has it at all."""
    in_view: bool | str = True
    """Whether `card_lists` has it, or its key there if that is not its name."""
    setup: str | None = None
    """The key under which a setup may name its cards."""

    @property
    def owners(self) -> tuple[Owner, ...]:
        return ((0,), (1,)) if self.owned else ((),)

    def is_seen(self, s: Record, r: Record, owner: Owner, seat: int) -> bool:
        if self.seen_by in (Seen.BOTH, Seen.NOBODY):
            return self.seen_by is Seen.BOTH
        return owner == (seat,) or (callable(self.seen_by) and bool(self.seen_by(s, r, seat)))

    def place(self, owner: Owner) -> str:
        return f"{self.name} {owner[0]}" if owner else self.name


class Zones:
    """A game's zones under one config."""

    def __init__(
        self,
        zones: Sequence[Zone],
        state: np.dtype[np.void],
        r: Record,
        names: Sequence[str],
        deck: Counter[str],
    ) -> None:
        self.declared = {zone.name: zone for zone in zones if not zone.when or zone.when(r)}
        self.r, self.names, self.deck = r, names, deck
        self._state_type = state
        self._whole = [zone for zone in self.declared.values() if not zone.part_of]
        self._parts = [zone for zone in self.declared.values() if zone.part_of]
        self.held = [
            zone for zone in self._whole if (zone.seen_by is Seen.OWNER if zone.held is None else zone.held)
        ]
        if zones:
            self._check(zones)

    def _check(self, zones: Sequence[Zone]) -> None:
        if not self.deck or not self.deck.keys() <= set(self.names):
            raise InputError("a game with zones needs a deck(), all of whose cards are in its card_names")
        for zone in self.declared.values():
            whole = self.declared.get(zone.part_of or zone.name)
            demands = {
                "no other may have its name": sum(other.name == zone.name for other in zones) == 1,
                "it needs owned=True": zone.owned or not (zone.seen_by is Seen.OWNER or zone.held),
                "part_of must name a zone with the same owner": whole and whole.owned == zone.owned,
                "a setup cannot name cards in that kind of store": zone.store.is_settable or not zone.setup,
                f"its store must name fields of the state, {'with' if zone.owned else 'without'} an axis "
                f"for the seats, as owned is {zone.owned}": self._fits_the_state(zone),
            }
            for demand, is_met in demands.items():
                if not is_met:
                    raise InputError(f"zone '{zone.name}': {demand}")

    def _fits_the_state(self, zone: Zone) -> bool:
        if isinstance(zone.store, Rest):
            return not zone.owned
        try:
            counts = zone.store.counts(np.zeros(1, self._state_type), self.r, len(self.names))
        except (IndexError, ValueError):
            return False
        return counts.shape == (1, *([2] if zone.owned else []), len(self.names))

    def array_of(self, s: Record) -> Array:
        """The same memory as a plain array, which is much faster to read than a record."""
        return np.asarray(s).view(self._state_type)

    def _cards(self, state: Array, zone: Zone, owner: Owner) -> list[str]:
        if isinstance(zone.store, Rest):
            listed = (other for other in self._whole if other is not zone)
            placed = Counter(card for _, cards in self._each(state, listed) for card in cards)
            return sorted((self.deck - placed).elements())
        return [self.names[card] for card in zone.store.cards(state, self.r, owner)]

    def _places(self, state: Array, zone: Zone, owner: Owner) -> Places:
        if isinstance(zone.store, Tiles):
            squares = zone.store.by_square(state, self.r, owner)
            return {f"{zone.name} on {square}": [self.names[card]] for square, card in squares.items()}
        return {zone.place(owner): self._cards(state, zone, owner)}

    def _each(self, state: Array, zones: Any) -> Iterator[tuple[str, list[str]]]:
        for zone in zones:
            for owner in zone.owners:
                yield from self._places(state, zone, owner).items()

    def places(self, s: Record) -> Places:
        return dict(self._each(self.array_of(s), self._whole))

    def unseen(self, s: Record, seat: int) -> Places:
        """The cards that the seat cannot see, by place."""
        state, unseen = self.array_of(s), Places()
        for zone in self._whole:
            for owner in zone.owners:
                if zone.is_seen(s, self.r, owner, seat):
                    continue
                unseen |= self._places(state, zone, owner)
                for part in self._parts:
                    if part.part_of == zone.name:
                        hidden = Counter(unseen[zone.place(owner)]) - Counter(self._cards(state, part, owner))
                        unseen[zone.place(owner)] = sorted(hidden.elements())
        return unseen

    def held_cards(self, states: Array) -> Array:
        """As (states, 2, kinds of card in the deck)."""
        held = sum(zone.store.counts(states, self.r, len(self.names)) for zone in self.held)
        return np.asarray(held, np.int16).take([self.names.index(card) for card in self.deck], axis=2)

    def violations(self, s: Record) -> list[str]:
        state = self.array_of(s)
        broken = [
            f"a count in '{zone.name}' is negative"
            for zone in self.declared.values()
            if not zone.store.is_sound(state, self.r)
        ]
        for part in self._parts:
            whole = self.declared[str(part.part_of)]
            for owner in part.owners:
                shown = self._cards(state, part, owner)
                if shown and not Counter(shown) <= Counter(self._cards(state, whole, owner)):
                    broken.append(f"a card of '{part.place(owner)}' is not in '{whole.place(owner)}'")
        return broken

    def card_lists(self, s: Record, seat: int) -> dict[str, Any]:
        """For a view: the cards that the seat sees, and how many there are where one seat may not."""
        state, lists = self.array_of(s), dict[str, Any]()
        for zone in self.declared.values():
            if not zone.in_view:
                continue
            key = zone.in_view if isinstance(zone.in_view, str) else zone.name
            cards = [self._cards(state, zone, owner) for owner in zone.owners]
            seen = [
                sorted(each) if zone.is_seen(s, self.r, owner, seat) else None
                for owner, each in zip(zone.owners, cards, strict=True)
            ]
            if zone.seen_by is Seen.OWNER:
                lists[key] = seen[seat]
            elif zone.seen_by is not Seen.NOBODY:
                lists[key] = seen if zone.owned else seen[0]
            if zone.seen_by is not Seen.BOTH and zone.owned:
                lists[f"{key}_sizes"] = [len(each) for each in cards]
            elif zone.seen_by is not Seen.BOTH:
                lists[f"{key}_size"] = len(cards[0])
        return lists
