"""Whether an ability's conditions hold, and whether a card has what it needs to be played."""

from matclash_env.cards.handlers import Handlers
from matclash_env.cards.slots import UNSET
from matclash_env.core.state import Record, other
from matclash_env.games.scraplords.rules.board import (
    ENEMY_HALF,
    GATES,
    NOWHERE,
    around,
    holds,
    only,
    without_lowest,
)
from matclash_env.games.scraplords.rules.cards import Type
from matclash_env.games.scraplords.rules.groups import Scope, count_of, matching, members, scope_at
from matclash_env.games.scraplords.rules.odds import would_win
from matclash_env.games.scraplords.rules.pieces import everyone
from matclash_env.games.scraplords.rules.vocabulary import VOCABULARY, Condition, Effect, Trigger
from matclash_env.jit.bits import lowest_bit
from matclash_env.jit.compiling import rare_rule, rule

_conditions = Handlers(VOCABULARY.conditions)


@rare_rule
def _has(s: Record, r: Record, seat: int, card: int) -> bool:
    """A character counts on the board, and any other card in the Back-Lot."""
    if r.cards[card].type != Type.CHARACTER:
        return bool(s.back_lot[seat, card] > 0)
    squares = s.standing[seat]
    while squares and s.character[lowest_bit(squares)] != card:
        squares = without_lowest(squares)
    return bool(squares != 0)


@_conditions.of(Condition.ON_OWN_GATE)
def _on_own_gate(s: Record, r: Record, scope: Scope, condition: Record) -> bool:
    return holds(GATES[scope.seat], scope.square)


@_conditions.of(Condition.IN_OWN_HALF)
def _in_own_half(s: Record, r: Record, scope: Scope, condition: Record) -> bool:
    return bool(ENEMY_HALF[other(scope.seat)] & only(scope.square))


@_conditions.of(Condition.IN_ENEMY_HALF)
def _in_enemy_half(s: Record, r: Record, scope: Scope, condition: Record) -> bool:
    return bool(ENEMY_HALF[scope.seat] & only(scope.square))


@rule
def _is_beside(s: Record, r: Record, scope: Scope, squares: int, condition: Record) -> bool:
    squares &= around(only(scope.square))
    return squares != 0 and matching(s, r, scope.seat, squares, condition) != 0


@_conditions.of(Condition.BESIDE_FRIEND)
def _beside_friend(s: Record, r: Record, scope: Scope, condition: Record) -> bool:
    return _is_beside(s, r, scope, s.standing[scope.seat], condition)


@_conditions.of(Condition.BESIDE_ENEMY)
def _beside_enemy(s: Record, r: Record, scope: Scope, condition: Record) -> bool:
    return _is_beside(s, r, scope, s.standing[other(scope.seat)], condition)


@_conditions.of(Condition.BESIDE_CARD)
def _beside_card(s: Record, r: Record, scope: Scope, condition: Record) -> bool:
    return _is_beside(s, r, scope, everyone(s), condition)


@_conditions.of(Condition.IS)
def _is(s: Record, r: Record, scope: Scope, condition: Record) -> bool:
    return members(s, r, scope, condition) != 0


@_conditions.of(Condition.DUEL)
def _in_a_duel(s: Record, r: Record, scope: Scope, condition: Record) -> bool:
    return scope.duel != 0


@_conditions.of(Condition.TEAM_ATTACK)
def _in_a_team_attack(s: Record, r: Record, scope: Scope, condition: Record) -> bool:
    return bool(s.attack.is_open and s.attack.ally != NOWHERE)


@_conditions.of(Condition.RANGED)
def _from_afar(s: Record, r: Record, scope: Scope, condition: Record) -> bool:
    return bool(s.attack.is_open and not holds(around(only(s.attack.attacker)), s.attack.target))


@_conditions.of(Condition.WINNING)
def _attack_would_win(s: Record, r: Record, scope: Scope, condition: Record) -> bool:
    return bool(s.attack.is_open and would_win(s, r))


@_conditions.of(Condition.AHEAD)
def _ahead(s: Record, r: Record, scope: Scope, condition: Record) -> bool:
    return bool(s.bounties[scope.seat] > s.bounties[other(scope.seat)])


@_conditions.of(Condition.BEHIND)
def _behind(s: Record, r: Record, scope: Scope, condition: Record) -> bool:
    return bool(s.bounties[scope.seat] < s.bounties[other(scope.seat)])


@_conditions.of(Condition.OWN_TURN)
def _on_own_turn(s: Record, r: Record, scope: Scope, condition: Record) -> bool:
    return bool(s.active == scope.seat)


@_conditions.of(Condition.ENEMY_TURN)
def _on_enemy_turn(s: Record, r: Record, scope: Scope, condition: Record) -> bool:
    return bool(s.active != scope.seat)


@_conditions.of(Condition.IN_PLAY)
def _in_play(s: Record, r: Record, scope: Scope, condition: Record) -> bool:
    return _has(s, r, scope.seat, condition.card) or _has(s, r, other(scope.seat), condition.card)


@_conditions.of(Condition.ON_YOUR_SIDE)
def _on_your_side(s: Record, r: Record, scope: Scope, condition: Record) -> bool:
    return _has(s, r, scope.seat, condition.card)


@_conditions.of(Condition.FOUND, Condition.AT_LEAST)
def _at_least(s: Record, r: Record, scope: Scope, condition: Record) -> bool:
    return bool(count_of(s, r, scope, condition) >= max(condition.amount, 1))


@_conditions.of(Condition.AT_MOST)
def _at_most(s: Record, r: Record, scope: Scope, condition: Record) -> bool:
    return bool(count_of(s, r, scope, condition) <= condition.amount)


_all_hold = _conditions.test()


@rare_rule
def _test(s: Record, r: Record, scope: Scope, ability: Record) -> bool:
    return bool(_all_hold(s, r, scope, ability))


@rule
def applies(s: Record, r: Record, scope: Scope, ability: Record) -> bool:
    return bool(ability.condition_count == 0 or _test(s, r, scope, ability))


_needs = Handlers(VOCABULARY.effects_after(Trigger.TO_ACTIVATE))
_needs.of(Effect.NEEDS_IN_PLAY)(_in_play)
_needs.of(Effect.NEEDS_ON_YOUR_SIDE)(_on_your_side)
_needs.of(Effect.NEEDS)(_at_least)


@_needs.of(Effect.DISCARD)
def _has_cards_to_spare(s: Record, r: Record, scope: Scope, effect: Record) -> bool:
    return bool(s.hand_size[scope.seat] > effect.amount)


_is_met = _needs.dispatch()


@rule
def has_trigger(r: Record, card: int, trigger: int) -> bool:
    return bool(r.cards[card].triggers >> trigger & 1)


@rare_rule
def unmet_need(s: Record, r: Record, seat: int, card: int) -> tuple[int, int]:
    """The row and place of the first thing that the card lacks to be played, or UNSET twice."""
    scope = scope_at(seat, NOWHERE, 0)
    for row in range(r.abilities[card].count):
        ability = r.abilities[card].rows[row]
        if ability.when.code == Trigger.TO_ACTIVATE and applies(s, r, scope, ability):
            for index in range(ability.effect_count):
                if not _is_met(s, r, scope, ability.effects[index]):
                    return row, index
    return UNSET, UNSET


@rule
def has_its_needs(s: Record, r: Record, seat: int, card: int) -> bool:
    return not has_trigger(r, card, Trigger.TO_ACTIVATE) or unmet_need(s, r, seat, card)[0] == UNSET
