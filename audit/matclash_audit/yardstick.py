"""The edge of a new or changed card: what one copy is worth in place of a card that it joins.

The card is played in a deck of its own: the standard counts, and a fixed number of copies of it.
So the count that the designer typed cannot move the figure.
"""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from matclash_audit.estimates import Estimate, Readings, greatest, least
from matclash_audit.variants import changed_game, stand_ins
from matclash_audit.versions import OwnCard, Versions
from matclash_env.core.game import Game
from matclash_env.editing.values import Edits, Row, card_groups, card_rows, counts_by_option
from matclash_env.files.schema import Key

SELDOM = 0.5
"""A card that a smaller share of its holders play has been weighed as little more than a blank."""
_SHARE_OF_THE_DECK = 1 / 28
"""So few that a player seldom has two, for a second copy of some cards adds nothing."""
_FEWEST_PEERS = 5
"""With fewer unchanged cards, the designer's own are peers too."""
# How far a fair card may be from a peer, in standard deviations of the peers' worths, and at least in points.
_OVER_ITS_MODEL, _OVER_THE_MIDDLE, _SHORTFALL, _FORCED_SHORTFALL = 0.6, 2.0, 0.25, 0.75
_LEAST_SPREAD, _LEAST_EXCESS, _LEAST_SHORTFALL = 0.02, 0.018, 0.02


class Way(StrEnum):
    """How a copy is weighed. A card has to be fair in each."""

    DRAWN = "drawn"
    OPENING = "opening"
    """In the opening hand, where a card that lasts or comes back does most."""
    FORCED = "forced"
    """By players who play it, and its model, whenever they can. Only for a card that the bot seldom plays."""


class FairLimit(NamedTuple):
    """A fair card is worth at most `room` more than the card `beside`. A lower limit's is negative."""

    beside: str
    role: str
    """`model`, `earlier`, `middling` or `weakest`."""
    room: float
    way: str = Way.DRAWN.value

    @property
    def side(self) -> int:
        return 1 if self.room > 0 else -1


@dataclass(frozen=True)
class YardstickDeck:
    game: Game
    judged: Sequence[str]
    """By the names of `card_groups`, like the next two."""
    peers: Sequence[str]
    models: Mapping[str, str]
    """For a judged card: the card that it is most like, or the standard card of its name."""

    @staticmethod
    def of(versions: Versions, judged: Sequence[OwnCard]) -> "YardstickDeck | None":
        """None if the game takes no such deck. `versions` are this deck and the standard one."""
        models = {own.name: model for own in judged if not own.was and (model := versions.model_of(own))}
        twins = {own.name: _earlier_rows(versions, own) for own in judged if own.was}
        counts = _counts(versions, judged, list(models.values()), twins)
        added = [row for rows in twins.values() for row in rows]
        tries = (changed_game(versions.game, edits, added) for edits in _evened(counts, judged))
        if (game := next(filter(None, tries), None)) is None:
            return None
        models |= {name: rows[0]["name"] for name, rows in twins.items()}
        return YardstickDeck(game, [own.name for own in judged], _peers(versions, game), models)

    def worth(self, name: str, readings: Readings, way: str = Way.DRAWN) -> Estimate | None:
        """Of one copy. Cards that share the name are averaged."""
        deck = self.game.deck()
        cards = [card for card in card_groups(self.game).get(name, ()) if f"{way}.{card}" in readings]
        if not cards:
            return None
        shares = np.array([deck[card] for card in cards]) / sum(deck[card] for card in cards)
        each = [readings[f"{way}.{card}"] for card in cards]
        value, error = shares @ [one.value for one in each], math.hypot(*shares * [one.error for one in each])
        return Estimate(float(value), error, each[0].games, "points")

    def edge(self, name: str, limit: FairLimit, readings: Readings) -> Estimate | None:
        """What one copy is worth in place of one of the limit's card."""
        own, other = (self.worth(one, readings, limit.way) for one in (name, limit.beside))
        if limit.way == Way.FORCED and other and (unforced := self.worth(limit.beside, readings)):
            # To be forced may help or harm the other card too, and this one gets the benefit of the doubt.
            other = (greatest if limit.side > 0 else least)([other, unforced])
        return own and other and own.minus(other)

    def limits(self, own: OwnCard, readings: Readings) -> list[FairLimit]:
        """The upper and the lower for a drawn copy, and then any others. Empty if nothing was measured."""
        if (drawn := self._limits(own, readings, Way.DRAWN)) is None:
            return []
        upper, lower, spread = drawn
        limits = [upper, lower]
        if opening := self._limits(own, readings, Way.OPENING):
            limits.append(opening[0])
        if (use := readings.get(f"played.{own.name}")) and use.value < SELDOM:
            forced = upper, lower._replace(room=min(-_FORCED_SHORTFALL * spread, lower.room))
            limits += [limit._replace(way=Way.FORCED.value) for limit in forced]
        return limits

    def _limits(
        self, own: OwnCard, readings: Readings, way: Way
    ) -> tuple[FairLimit, FairLimit, float] | None:
        """The upper, the lower, and the spread of the peers."""
        peers = (name for name in self.peers if name != own.name)
        if not (worths := {name: w for name in peers if (w := self.worth(name, readings, way))}):
            return None
        deck, groups = self.game.deck(), card_groups(self.game)
        ranked = sorted(worths, key=lambda name: worths[name].value)
        copies = np.array([sum(deck[card] for card in groups[name]) for name in ranked])
        values, errors = np.array([(worths[name].value, worths[name].error) for name in ranked]).T
        variance = np.average((values - np.average(values, weights=copies)) ** 2 - errors**2, weights=copies)
        spread = max(math.sqrt(max(variance, 0)), _LEAST_SPREAD)
        # Of the cards about the middle of the deck, the one with the most copies is measured best.
        first, last = np.searchsorted(np.cumsum(copies), copies.sum() * np.array([0.4, 0.6]))
        middling = ranked[first + int(copies[first : last + 1].argmax())]
        shortfall, model = max(_SHORTFALL * spread, _LEAST_SHORTFALL), self.models.get(own.name)
        if model is None or (of_model := self.worth(model, readings, way)) is None:
            upper = FairLimit(middling, "middling", _OVER_THE_MIDDLE * spread, way.value)
            return upper, FairLimit(ranked[0], "weakest", -shortfall, way.value), spread
        room = max(_OVER_ITS_MODEL * spread, _LEAST_EXCESS)
        upper = FairLimit(model, "earlier" if own.was else "model", room, way.value)
        # A milder copy of a strong card is no fault, as long as some other card is weaker still.
        return upper, upper._replace(room=min(-shortfall, float(values[0]) - of_model.value)), spread


def _copies(versions: Versions) -> int:
    """Even, since a draft may need that."""
    return max(2 * round(_SHARE_OF_THE_DECK * versions.earlier.deck().total() / 2), 2)


def _earlier_rows(versions: Versions, own: OwnCard) -> list[Row]:
    """The standard card, under another name."""
    rows, name = card_rows(versions.game), f"earlier {own.name}"[:40]
    least = math.ceil(_copies(versions) / len(own.cards))
    twins = []
    for card, was in zip(own.cards, own.was, strict=True):
        twin = rows[card] | was | {"name": name, "count": max(versions.earlier_count(card), least)}
        twin = {key: value for key, value in twin.items() if key != "label"}
        # Where cards keep their origin, whatever answers a card answers those that are like it.
        twins.append(twin | {"like": rows[card]["name"]} if versions.keeps_origins else twin)
    return twins


def _counts(
    versions: Versions, judged: Sequence[OwnCard], models: Sequence[str], twins: Mapping[str, list[Row]]
) -> dict[Key, int]:
    game, groups = versions.game, card_groups(versions.game)
    copies = {card: math.ceil(_copies(versions) / len(own.cards)) for own in judged for card in own.cards}
    if by_seat := counts_by_option(game):
        counts = dict(by_seat)
        for *deck, card in (key for key, count in by_seat.items() if count and key[-1] in copies):
            counts[*deck, card] = copies[str(card)]
            own = next(own for own in judged if card in own.cards)
            if own.name in twins:
                counts[*deck, twins[own.name][0]["name"]] = copies[str(card)]
        return counts
    needed = {card for model in models for card in groups[model]}
    for card, row in card_rows(game).items():
        if not versions.is_own(card) and (row["count"] or card in needed):
            copies[card] = versions.earlier_count(card) or row["count"]
    return {("deck", card): count for card, count in copies.items()}


def _evened(counts: Mapping[Key, int], judged: Sequence[OwnCard]) -> Iterator[Edits]:
    """These counts, and then with a copy more of one or two cards, for a game that needs even numbers."""
    yield counts
    fixed = {card for own in judged for card in own.cards}
    keys = sorted(counts, key=lambda key: (key[-1] in fixed, -counts[key]))[:6]
    for size in (1, 2):
        for chosen in itertools.combinations(keys, size):
            yield {**counts, **{key: counts[key] + 1 for key in chosen}}


def _peers(versions: Versions, deck: Game) -> list[str]:
    """Each card of the deck once, under its shared name if it has one."""
    counts, left_out, taken = deck.deck(), set(stand_ins(deck)), set[str]()
    unchanged, own = list[str](), list[str]()
    for name, cards in card_groups(deck).items():
        if any(counts[card] for card in cards) and not (taken | left_out) & set(cards):
            are_own = set(map(versions.is_own, cards))
            if len(are_own) == 1:
                (own if True in are_own else unchanged).append(name)
                taken.update(cards)
    return unchanged if len(unchanged) >= _FEWEST_PEERS else unchanged + own
