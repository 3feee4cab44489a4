"""The limits that a user sets on a deck, checked against the pool."""

import contextlib
import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from matclash_agents.evaluation.deck_lists import cards_of, read_decks
from matclash_agents.evaluation.deck_text import read_deck_text
from matclash_audit.building.limits import Limits
from matclash_audit.building.pool import Pool
from matclash_audit.building.rules import deck_rules, require_enough_cards
from matclash_env.core.pile import MAX_DECK
from matclash_env.errors import InputError, printable, quoted
from matclash_env.files.names import Names
from matclash_env.files.reading import decode, read_bytes
from matclash_env.files.schema import whole_argument
from matclash_env.own_decks import check_dealing

SWAPS = 5
_TRIAL_PAIRS = 16


def read_limits(pool: Pool, size: object, copies: object, core: Any, start: Any, swaps: object) -> Limits:
    if start is None and swaps is not None:
        raise InputError("swaps need a deck to start from")
    first = None if start is None else _start(pool, start)
    cards, most = deck_rules(pool.game, sum(first.values()) if first and size is None else size, copies)
    if first and cards != (usual := sum(first.values())):
        raise InputError(f"size: a swap keeps the deck at its {usual} cards, so it cannot have {cards}")
    least = {} if core is None else _core(pool, core)
    for what, counts in (("the core", least), ("the deck to start from", first or {})):
        if over := [f"{count} of {quoted(name)}" for name, count in counts.items() if count > most[name]]:
            raise InputError(
                f"{what} has more copies than --copies or the card's limit allows: {', '.join(over)}"
            )
    if sum(least.values()) > cards:
        raise InputError(f"the core has {sum(least.values())} cards, which is more than a deck's {cards}")
    if first and (lacking := [quoted(name) for name, count in least.items() if count > first.get(name, 0)]):
        raise InputError(f"the deck to start from lacks copies of the core: {', '.join(lacking)}")
    require_enough_cards(cards, most)
    limits = Limits(
        cards,
        pool.array(least).astype(int),
        pool.array(most).astype(int),
        None if first is None else pool.array(first),
        0 if first is None else whole_argument("swaps", SWAPS if swaps is None else swaps, 1, MAX_DECK),
    )
    _check_extremes(pool, limits)
    return limits


def _check_extremes(pool: Pool, limits: Limits) -> None:
    """Decks are tried unchecked, so the game must take lopsided ones, and deal them as a config would."""
    even = limits.nearest(np.zeros((1, len(limits.most))))[0]
    fullest = (
        limits.most if limits.most.sum() <= MAX_DECK else limits.most.clip(0, MAX_DECK // len(limits.most))
    )
    lopsided = limits.nearest(np.random.default_rng(0).random((2 * _TRIAL_PAIRS, len(even))) * 1e9)
    pairs = lopsided.reshape(_TRIAL_PAIRS, 2, -1)
    with contextlib.suppress(InputError):
        pool.table(even, fullest)
        pairs = pairs[:1]  # A game that takes the most of every card at once needs no more trials.
    try:
        table, other, *_ = (pool.table(*pair) for pair in [(even, even), *pairs])
    except InputError as error:
        cause = str(error).splitlines()[0].split(": ", 2)[-1]
        raise InputError(f"--size and --copies allow a deck that the game does not: {cause}") from None
    check_dealing(table, other)


def _start(pool: Pool, given: Any) -> dict[str, int]:
    decks = read_decks(pool.game, [given])
    if len(decks) > 1:
        raise InputError(f"{decks[0].name}: holds two decks; give one to start from")
    cards = cards_of(pool.game)
    names = Names("card", cards)
    counts = {}
    for name, count in decks[0].counts.items():
        ours = names.find(name)
        if ours is None or _rules(decks[0].cards[name]) != _rules(cards[ours]):
            raise InputError(
                f"{decks[0].name}: its {quoted(name)} is not a card of the pool, as --config has it"
            )
        counts[ours] = count
    return counts


def _rules(card: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in card.items() if key not in ("name", "limit", "stand_in")}


def _core(pool: Pool, given: Any) -> dict[str, int]:
    """Counts by card, a deck list's file, or its lines with semicolons between them."""
    names = Names("card", pool.places, pool.game.aliases)
    if isinstance(given, Mapping):
        return {
            name: whole_argument(f"core: {name}", n, 0, MAX_DECK)
            for name, n in names.match_keys(given).items()
        }
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"core: expected counts by card, or a deck list, but found {quoted(given)}")
    if os.path.exists(given) or not isinstance(given, str):  # noqa: PTH110
        return read_deck_text(decode(read_bytes(given)), names, printable(os.fspath(given)))
    return read_deck_text(given.replace(";", "\n"), names, "core")
