"""Reading abilities: their conditions, the characters that they name, and the numbers that they make.

Nothing here reads a hand, a deck, a trap or a face-down card, or the numbers of another character.
"""

import numpy as np

from matclash_env.cards.phrases import UNSET
from matclash_env.core.state import Array, Record, other
from matclash_env.games.scraplords.rules.board import (
    BIT,
    ENEMY_HALF,
    GATES,
    NOWHERE,
    around,
    holds,
    without_lowest,
)
from matclash_env.games.scraplords.rules.cards import MAX_FREE_STEPS, MAX_STAT, Type
from matclash_env.games.scraplords.rules.vocabulary import Condition, Effect, Group, Stat, Trigger
from matclash_env.jit.bits import COUNTS, bit_count, bits_above_zero, lowest_bit
from matclash_env.jit.compiling import rare_rule, rule

_MAX_SUM = 30_000


@rule
def card_on(cards: Array, square: int) -> int:
    """As an int64: a rule is compiled again for each unsigned type that it is given."""
    return int(np.int64(cards[square]))


@rule
def numbers_at(s: Record, r: Record, square: int) -> Record:
    """Those of the character on the square, before conditions."""
    return s.numbers[square] if r.has_abilities else r.cards[s.character[square]].numbers


@rule
def spare_steps(s: Record, r: Record, square: int) -> int:
    """The moves that would still cost the character no action this turn."""
    return max(int(s.numbers[square].steps - s.stepped[square]), 0) if r.has_abilities else 0


@rule
def has_trigger(r: Record, card: int, trigger: int) -> bool:
    return bool(r.cards[card].triggers >> trigger & 1)


@rule
def _has(s: Record, r: Record, seat: int, card: int) -> bool:
    """A character counts on the board, and any other card in the Back-Lot."""
    if r.cards[card].type != Type.CHARACTER:
        return bool(s.back_lot[seat, card] > 0)
    squares = s.standing[seat]
    while squares and s.character[lowest_bit(squares)] != card:
        squares = without_lowest(squares)
    return bool(squares != 0)


@rule
def _is_true(s: Record, r: Record, seat: int, square: int, duel: bool, condition: int, card: int) -> bool:
    if condition == Condition.ON_OWN_GATE:
        return holds(GATES[seat], square)
    if condition == Condition.IN_ENEMY_HALF:
        return holds(ENEMY_HALF[seat], square)
    if condition <= Condition.BESIDE_ENEMY:
        return holds(
            around(s.standing[seat if condition == Condition.BESIDE_FRIEND else other(seat)]), square
        )
    if condition == Condition.DUEL:
        return duel
    if condition <= Condition.BEHIND:
        lead = s.bounties[seat] - s.bounties[other(seat)]
        return bool(lead > 0 if condition == Condition.AHEAD else lead < 0)
    return _has(s, r, seat, card) or (condition == Condition.IN_PLAY and _has(s, r, other(seat), card))


@rule
def applies(s: Record, r: Record, seat: int, square: int, duel: bool, ability: Record) -> bool:
    """Whether its conditions hold, for the seat and the character on the square."""
    for index in range(ability.condition_count):
        condition = ability.conditions[index]
        if not _is_true(s, r, seat, square, duel, condition.code, condition.card):
            return False
    return True


@rare_rule
def missing_card(s: Record, r: Record, seat: int, card: int) -> int:
    """The first card that this one needs to be activated and that is not there, or UNSET."""
    for row in range(r.abilities[card].count if has_trigger(r, card, Trigger.TO_ACTIVATE) else 0):
        ability = r.abilities[card].rows[row]
        if ability.when.code == Trigger.TO_ACTIVATE and applies(s, r, seat, NOWHERE, False, ability):
            for index in range(ability.effect_count):
                effect = ability.effects[index]
                where = Condition.IN_PLAY if effect.code == Effect.NEEDS_IN_PLAY else Condition.ON_YOUR_SIDE
                if not _is_true(s, r, seat, NOWHERE, False, where, effect.card):
                    return int(effect.card)
    return UNSET


@rule
def members(s: Record, r: Record, seat: int, square: int, effect: Record) -> int:
    """The squares of the effect's group, as the seat's character on the square has it."""
    group = effect.group
    squares = s.standing[other(seat) if group >= Group.ENEMIES else seat]
    if group == Group.OTHER_FRIENDS:
        squares &= ~BIT[square]
    elif group == Group.ADJACENT_FRIENDS or group == Group.ADJACENT_ENEMIES:
        squares &= around(BIT[square])
    rest = squares if effect.tag != UNSET else 0
    while rest:
        member = lowest_bit(rest)
        squares ^= (~r.cards[s.character[member]].tags >> effect.tag & 1) << member
        rest = without_lowest(rest)
    return int(squares)


@rule
def boost(s: Record, r: Record, seat: int, square: int, effect: Record) -> int:
    """What `attack +1`, or `attack +1 for each friend`, comes to."""
    return int(effect.amount) * (
        1 if effect.group == UNSET else bit_count(members(s, r, seat, square, effect))
    )


@rule
def _plus(number: int, amount: int) -> int:
    return min(max(int(number) + amount, -_MAX_SUM), _MAX_SUM)


@rule
def _add(s: Record, squares: int, stat: int, amount: int, always: bool) -> None:
    """`always` is false for an amount that counts only in a duel."""
    while squares:
        numbers = s.numbers[lowest_bit(squares)]
        if stat == Stat.STEPS:
            numbers.steps = _plus(numbers.steps, amount)
        else:
            pair = numbers.attack if stat == Stat.ATTACK else numbers.defense
            pair[0], pair[1] = _plus(pair[0], amount * always), _plus(pair[1], amount)
        squares = without_lowest(squares)


@rule
def _exert(s: Record, r: Record, seat: int, square: int, card: int, copies: int) -> None:
    """The lasting abilities of a character on a square, or of cards in a Back-Lot if that is NOWHERE."""
    trigger = Trigger.BACK_LOT if square == NOWHERE else Trigger.ALWAYS
    for row in range(r.abilities[card].count):
        ability = r.abilities[card].rows[row]
        if ability.when.code != trigger or not applies(s, r, seat, square, True, ability):
            continue
        always = applies(s, r, seat, square, False, ability)
        for index in range(ability.effect_count):
            effect, own = ability.effects[index], s.numbers[square]
            if effect.code == Effect.BOOST:
                _add(s, BIT[square], effect.stat, boost(s, r, seat, square, effect), always)
            elif effect.code == Effect.LEND:
                _add(s, members(s, r, seat, square, effect), effect.stat, int(effect.amount) * copies, always)
            elif effect.code == Effect.CAP:
                own.cap = min(own.cap, effect.amount) if own.cap else effect.amount
            else:
                own.capture = max(own.capture, effect.amount + 1)


@rule
def refresh(s: Record, r: Record) -> None:
    """Work out every character's numbers again."""
    s.is_stale = False
    squares = everyone = s.standing[0] | s.standing[1]
    sources = 0
    while squares:
        square = lowest_bit(squares)
        s.numbers[square] = r.cards[s.character[square]].numbers
        sources |= BIT[square] * has_trigger(r, card_on(s.character, square), Trigger.ALWAYS)
        squares = without_lowest(squares)
    while sources:
        square = lowest_bit(sources)
        _exert(s, r, 1 if holds(s.standing[1], square) else 0, square, card_on(s.character, square), 1)
        sources = without_lowest(sources)
    for seat in range(2):
        for first in range(0, r.kinds, COUNTS):
            cards = bits_above_zero(s.back_lot[seat], first) & r.lasting[first // COUNTS]
            while cards:
                card = first + lowest_bit(cards)
                _exert(s, r, seat, NOWHERE, card, int(s.back_lot[seat, card]))
                cards = without_lowest(cards)
    while everyone:
        numbers = s.numbers[lowest_bit(everyone)]
        strikes_first = numbers.first_strike[0] >= 0
        numbers.steps = min(max(numbers.steps, 0), MAX_FREE_STEPS)
        for duel in range(2):
            numbers.attack[duel] = min(max(numbers.attack[duel], 0), MAX_STAT)
            numbers.defense[duel] = min(max(numbers.defense[duel], 0), MAX_STAT)
            numbers.first_strike[duel] = numbers.attack[duel] + r.first_strike_bonus if strikes_first else -1
        everyone = without_lowest(everyone)


@rule
def keep_fresh(s: Record, r: Record) -> None:
    if r.has_abilities and s.is_stale:
        refresh(s, r)
