"""Lasting abilities, changes and field effects, added up to each character's numbers and traits."""

from matclash_env.cards.handlers import Handlers
from matclash_env.core.state import Record
from matclash_env.games.scraplords.rules.board import BIT, NOWHERE, holds, turned, without_lowest
from matclash_env.games.scraplords.rules.cards import MAX_FREE_STEPS, MAX_RANGE, MAX_STAT
from matclash_env.games.scraplords.rules.conditions import applies, has_trigger
from matclash_env.games.scraplords.rules.groups import Scope, amount_of, scope_at, targets_of
from matclash_env.games.scraplords.rules.pieces import (
    attacks_suffered,
    card_on,
    everyone,
    having,
    numbers_at,
    owner_of,
    piece_at,
)
from matclash_env.games.scraplords.rules.terms import Stat, Trait
from matclash_env.games.scraplords.rules.vocabulary import TRAIT_WORDS, VOCABULARY, Effect, Trigger
from matclash_env.jit.bits import COUNTS, bit_count, bits_above_zero, lowest_bit
from matclash_env.jit.compiling import rare_rule, rule

_MAX_SUM = 30_000
_OUTSIDE, _IN_A_DUEL = 1, 2
"""Bits that say when an ability holds."""
_EITHER_WAY = _OUTSIDE | _IN_A_DUEL
_STATS = len(Stat)

_lasting = Handlers(VOCABULARY.effects_after(Trigger.ALWAYS, Trigger.BACK_LOT))


@rule
def _altered(s: Record, r: Record, square: int) -> Record:
    """The character's numbers, to be changed. They start as printed."""
    if not holds(s.altered, square):
        s.numbers_place[square] = bit_count(s.altered)
        s.numbers[s.numbers_place[square]] = r.cards[s.character[square]].numbers
        s.altered |= BIT[square]
    return numbers_at(s, r, square)


@rule
def _give(s: Record, r: Record, square: int, trait: int) -> None:
    s.having[trait] = having(s, trait) | BIT[square]
    s.traits |= 1 << trait
    if trait == Trait.FIRST_STRIKE:
        _altered(s, r, square)


@rule
def _plus(number: int, amount: int) -> int:
    return min(max(int(number) + amount, -_MAX_SUM), _MAX_SUM)


@rule
def _add(numbers: Record, stat: int, amount: int, when: int) -> None:
    if stat == Stat.STEPS:
        numbers.steps = _plus(numbers.steps, amount)
    elif stat == Stat.RANGE:
        numbers.range = _plus(numbers.range, amount)
    else:
        pair = numbers.attack if stat == Stat.ATTACK else numbers.defense
        if when & _OUTSIDE:
            pair[0] = _plus(pair[0], amount)
        if when & _IN_A_DUEL:
            pair[1] = _plus(pair[1], amount)


@rule
def _lowest(limit: int, another: int) -> int:
    """Of two limits, where 0 is none."""
    return min(limit, another) if limit else another


@_lasting.of(Effect.BOOST, Effect.LEND)
def _boost(s: Record, r: Record, scope: Scope, square: int, copies: int, when: int, effect: Record) -> None:
    _add(_altered(s, r, square), effect.stat, copies * amount_of(s, r, scope, effect), when)


@_lasting.of(Effect.CAP)
def _cap(s: Record, r: Record, scope: Scope, square: int, copies: int, when: int, effect: Record) -> None:
    numbers = _altered(s, r, square)
    numbers.cap = _lowest(numbers.cap, effect.amount)


@_lasting.of(Effect.LIMIT_ATTACKS)
def _limit(s: Record, r: Record, scope: Scope, square: int, copies: int, when: int, effect: Record) -> None:
    numbers = _altered(s, r, square)
    numbers.attacks = _lowest(numbers.attacks, effect.amount)


@_lasting.of(Effect.CAPTURE)
def _capture(s: Record, r: Record, scope: Scope, square: int, copies: int, when: int, effect: Record) -> None:
    numbers = _altered(s, r, square)
    numbers.capture = max(numbers.capture, effect.amount + 1)


@_lasting.of(*TRAIT_WORDS, Effect.SAVE_STEPS)
def _trait(s: Record, r: Record, scope: Scope, square: int, copies: int, when: int, effect: Record) -> None:
    _give(s, r, square, effect.trait)


@_lasting.of(Effect.SECURE)
def _secure(s: Record, r: Record, scope: Scope, square: int, copies: int, when: int, effect: Record) -> None:
    """It changes no character. A theft reads `is_secure`, as this takes no condition."""


_exert_on = _lasting.dispatch()


@rare_rule
def _exert(s: Record, r: Record, seat: int, square: int, card: int, copies: int) -> None:
    """The lasting abilities of a character on a square, or of cards in a Back-Lot if that is NOWHERE."""
    trigger, scope = Trigger.BACK_LOT if square == NOWHERE else Trigger.ALWAYS, scope_at(seat, square, 0)
    for row in range(r.abilities[card].count):
        ability = r.abilities[card].rows[row]
        if ability.when.code != trigger:
            continue
        when = _EITHER_WAY if applies(s, r, scope, ability) else 0
        if r.manners[card, row].minds_duels:
            when = when & _OUTSIDE | (_IN_A_DUEL if applies(s, r, scope_at(seat, square, 1), ability) else 0)
        for index in range(ability.effect_count if when else 0):
            targets = targets_of(s, r, scope, ability.effects[index])
            while targets:
                _exert_on(s, r, scope, lowest_bit(targets), copies, when, ability.effects[index])
                targets = without_lowest(targets)


@rare_rule
def _add_changes(s: Record, r: Record, square: int) -> None:
    spans = int(piece_at(s, square).spans)
    while spans:
        change, spans = piece_at(s, square).changes[lowest_bit(spans)], without_lowest(spans)
        for stat in range(_STATS):
            if change.stats[stat]:
                _add(_altered(s, r, square), stat, change.stats[stat], _EITHER_WAY)
        traits = int(change.traits)
        while traits:
            _give(s, r, square, lowest_bit(traits))
            traits = without_lowest(traits)


@rule
def _finish(s: Record, r: Record, square: int) -> None:
    """Hold the sums to their ranges, and work out what follows from them."""
    numbers = numbers_at(s, r, square)
    strikes_first = numbers.first_strike[0] >= 0 or holds(having(s, Trait.FIRST_STRIKE), square)
    numbers.steps = min(max(numbers.steps, 0), MAX_FREE_STEPS)
    numbers.range = min(max(numbers.range, 1), MAX_RANGE)
    numbers.skills = 2 * (numbers.range - 1) + strikes_first
    for duel in range(2):
        numbers.attack[duel] = min(max(numbers.attack[duel], 0), MAX_STAT)
        numbers.defense[duel] = min(max(numbers.defense[duel], 0), MAX_STAT)
        numbers.first_strike[duel] = numbers.attack[duel] + r.first_strike_bonus if strikes_first else -1
    if numbers.attacks and attacks_suffered(s, square) >= numbers.attacks:
        _give(s, r, square, Trait.CANNOT_BE_ATTACKED)


@rare_rule
def refresh(s: Record, r: Record) -> None:
    """Work out every character's numbers and traits again."""
    s.is_stale, s.altered, s.traits = False, 0, 0
    squares = everyone(s)
    while squares:
        square = lowest_bit(squares)
        if has_trigger(r, card_on(s.character, square), Trigger.ALWAYS):
            _exert(s, r, owner_of(s, square), square, card_on(s.character, square), 1)
        if r.has_changes and holds(s.marked, square):
            _add_changes(s, r, square)
        if r.has_ground:
            ground = r.ground[turned(square, s.is_turned)]
            _add(_altered(s, r, square), Stat.ATTACK, ground.attack, _EITHER_WAY)
            _add(_altered(s, r, square), Stat.DEFENSE, ground.defense, _EITHER_WAY)
        squares = without_lowest(squares)
    for seat in range(2):
        for first in range(0, r.kinds, COUNTS):
            cards = (
                bits_above_zero(s.back_lot[seat], first) & r.in_back_lot[Trigger.BACK_LOT, first // COUNTS]
            )
            while cards:
                card = first + lowest_bit(cards)
                _exert(s, r, seat, NOWHERE, card, int(s.back_lot[seat, card]))
                cards = without_lowest(cards)
    squares = s.altered
    while squares:
        _finish(s, r, lowest_bit(squares))
        squares = without_lowest(squares)


@rule
def keep_fresh(s: Record, r: Record) -> None:
    if r.has_abilities and s.is_stale:
        refresh(s, r)
