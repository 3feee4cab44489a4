"""The characters and cards that a clause names.

Nothing here reads a hidden card, or a number that abilities change, so lasting abilities need no order.
"""

from typing import NamedTuple

import numpy as np

from matclash_env.cards.slots import UNSET
from matclash_env.core.state import Array, Record, other
from matclash_env.games.scraplords.rules.board import (
    BIT,
    BOARD,
    ENEMY_HALF,
    GATES,
    NOWHERE,
    around,
    only,
    without_lowest,
)
from matclash_env.games.scraplords.rules.cards import BOUNTIES, CHARACTERS, PERKS, TRAPS, Type, group_of
from matclash_env.games.scraplords.rules.pieces import card_on, everyone
from matclash_env.games.scraplords.rules.terms import Family, Group, Measure, Pile, Region
from matclash_env.jit.bits import COUNTS, bit_count, bits_above_zero, lowest_bit
from matclash_env.jit.compiling import Code, rare_rule, rule


class Scope(NamedTuple):
    """What the words of an ability refer to."""

    seat: int
    square: int
    """Of its character, or where that last stood; NOWHERE if it has none."""
    duel: int
    subject: int
    foe: int


@rule
def scope_of(seat: int, square: int, duel: int, subject: int, foe: int) -> Scope:
    """A rule's arguments are widened to int64, so that all scopes have one type."""
    return Scope(int(seat), int(square), int(duel), int(subject), int(foe))


@rule
def scope_at(seat: int, square: int, duel: int) -> Scope:
    return scope_of(seat, square, duel, square, NOWHERE)


def _by(terms: type[Code], values: dict[Code, object]) -> Array:
    """A table for the rules. A term that it lacks fails at import."""
    return np.array([values[term] for term in terms], np.int64)


_MINE, _THEIRS = 1, 2
_SIDES = _by(
    Group,
    {
        **dict.fromkeys((Group.FRIENDS, Group.OTHER_FRIENDS, Group.ADJACENT_FRIENDS), _MINE),
        **dict.fromkeys((Group.ENEMIES, Group.ADJACENT_ENEMIES, Group.THIEF), _THEIRS),
        **dict.fromkeys(
            (Group.CHARACTERS, Group.OTHER_CHARACTERS, Group.ADJACENT_CHARACTERS), _MINE | _THEIRS
        ),
        **dict.fromkeys((Group.THAT, Group.ATTACKER, Group.TARGET), _MINE | _THEIRS),
    },
)
_REGIONS = _by(
    Region,
    {
        Region.OWN_GATE: GATES,
        Region.ENEMY_GATE: GATES[::-1],
        Region.GATE: [GATES.sum()] * 2,
        Region.OWN_HALF: ENEMY_HALF[::-1],
        Region.ENEMY_HALF: ENEMY_HALF,
    },
)
_FAMILIES = _by(
    Family,
    {
        Family.CHARACTER: CHARACTERS,
        Family.BOUNTY: BOUNTIES,
        Family.PERK: PERKS,
        Family.TRAP: TRAPS,
        Family.ATTACK_UPGRADE: group_of(Type.ATTACK_UPGRADE),
        Family.DEFENSE_UPGRADE: group_of(Type.DEFENSE_UPGRADE),
    },
)
_ON_BOARD, _IN_BACK_LOT, _IN_DISCARDS, _IN_HAND = range(4)
_PILES = _by(  # The sides whose board, Back-Lot, discards and hand it takes in.
    Pile,
    {
        Pile.OWN_BACK_LOT: (0, _MINE, 0, 0),
        Pile.ENEMY_BACK_LOT: (0, _THEIRS, 0, 0),
        Pile.BACK_LOTS: (0, _MINE | _THEIRS, 0, 0),
        Pile.OWN_DISCARDS: (0, 0, _MINE, 0),
        Pile.ENEMY_DISCARDS: (0, 0, _THEIRS, 0),
        Pile.OWN_HAND: (0, 0, 0, _MINE),
        Pile.ENEMY_HAND: (0, 0, 0, _THEIRS),
        Pile.BOARD: (_MINE | _THEIRS, 0, 0, 0),
        Pile.BOARD_OR_OWN_BACK_LOT: (_MINE | _THEIRS, _MINE, 0, 0),
        Pile.BOARD_OR_BACK_LOTS: (_MINE | _THEIRS, _MINE | _THEIRS, 0, 0),
    },
)


@rule
def in_region(tiles: int, seat: int, clause: Record) -> int:
    return int(tiles if clause.region == UNSET else tiles & _REGIONS[clause.region, seat])


@rule
def _is_filtered(clause: Record) -> bool:
    """Whether it asks anything of a card."""
    return bool((clause.tag & clause.card & clause.family & clause.measure) != UNSET)


@rule
def matches(r: Record, card: int, clause: Record) -> bool:
    """Whether a kind of card has the name, the tag, the family and the printed number asked for."""
    kind = r.cards[card]
    if clause.card != UNSET and clause.card != card:
        return False
    if clause.tag != UNSET and not kind.tags >> clause.tag & 1:
        return False
    if clause.family != UNSET and not _FAMILIES[clause.family] >> kind.type & 1:
        return False
    if clause.measure == UNSET:
        return True
    number = kind.value
    if clause.measure == Measure.ATTACK:
        number = kind.numbers.attack[0]
    elif clause.measure == Measure.DEFENSE:
        number = kind.numbers.defense[0]
    return bool(number >= clause.least and (clause.most == 0 or number <= clause.most))


@rare_rule
def matching(s: Record, r: Record, seat: int, squares: int, clause: Record) -> int:
    """Those of these characters that are what and where the seat's clause asks."""
    squares = in_region(squares, seat, clause)
    rest = squares if _is_filtered(clause) else 0
    while rest:
        if not matches(r, card_on(s.character, lowest_bit(rest)), clause):
            squares ^= rest & -rest
        rest = without_lowest(rest)
    return int(squares)


@rule
def area(s: Record, scope: Scope, clause: Record) -> int:
    """The tiles on which a member of the clause's group could stand."""
    group, tiles = clause.group, BOARD
    if group == Group.OTHER_FRIENDS or group == Group.OTHER_CHARACTERS:
        tiles = BOARD & ~BIT[scope.square]
    elif (
        group == Group.ADJACENT_FRIENDS
        or group == Group.ADJACENT_ENEMIES
        or group == Group.ADJACENT_CHARACTERS
    ):
        tiles = around(only(scope.square))
    elif group == Group.THAT or group == Group.THIEF:
        tiles = only(scope.subject)
    elif group == Group.ATTACKER:
        tiles = only(s.attack.attacker if s.attack.is_open else scope.foe)
    elif group == Group.TARGET:
        tiles = only(s.attack.target) & s.standing[other(s.active)] if s.attack.is_open else 0
    return in_region(tiles, scope.seat, clause)


@rule
def takes_in(clause: Record, seat: int, owner: int) -> bool:
    """Whether the owner's characters can be in the group of the seat's clause."""
    return bool(_SIDES[clause.group] & (_MINE if owner == seat else _THEIRS))


@rare_rule
def members(s: Record, r: Record, scope: Scope, clause: Record) -> int:
    """The squares of the clause's group. With a pile, its name or tag is about that instead."""
    squares = 0
    for owner in range(2):
        if takes_in(clause, scope.seat, owner):
            squares |= s.standing[owner]
    squares &= area(s, scope, clause)
    return matching(s, r, scope.seat, squares, clause) if clause.pile == UNSET else int(squares)


@rare_rule
def count_matching(r: Record, counts: Array, clause: Record) -> int:
    total = 0
    for first in range(0, r.kinds, COUNTS):
        cards = bits_above_zero(counts, first)
        while cards:
            card = first + lowest_bit(cards)
            if matches(r, card, clause):
                total += int(counts[card])
            cards = without_lowest(cards)
    return total


@rare_rule
def count_of(s: Record, r: Record, scope: Scope, clause: Record) -> int:
    """How many the clause counts: the cards in its pile, or else the members of its group."""
    if clause.pile == UNSET:
        return bit_count(members(s, r, scope, clause))
    total, places = 0, _PILES[clause.pile]
    for owner in range(2):
        side = _MINE if owner == scope.seat else _THEIRS
        if places[_ON_BOARD] & side:
            total += bit_count(matching(s, r, scope.seat, s.standing[owner], clause))
        if places[_IN_BACK_LOT] & side:
            total += count_matching(r, s.back_lot[owner], clause)
        if places[_IN_DISCARDS] & side:
            total += count_matching(r, s.discards[owner], clause)
        if places[_IN_HAND] & side:
            total += int(s.hand_size[owner])
    return total


@rule
def amount_of(s: Record, r: Record, scope: Scope, effect: Record) -> int:
    """What `attack +1`, or `attack +1 for each friend`, comes to."""
    counts = effect.pile != UNSET or (effect.group != UNSET and not effect.aimed)
    return int(effect.amount) * count_of(s, r, scope, effect) if counts else int(effect.amount)


@rule
def targets_of(s: Record, r: Record, scope: Scope, effect: Record) -> int:
    """The characters that a lasting effect falls on."""
    return members(s, r, scope, effect) if effect.aimed else only(scope.square) & everyone(s)
