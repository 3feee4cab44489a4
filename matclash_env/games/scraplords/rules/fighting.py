"""An attack, from naming its target to its outcome."""

from matclash_env.core.state import Record, other
from matclash_env.games.scraplords.rules.agenda import announce, ask, pop, push, top
from matclash_env.games.scraplords.rules.board import BIT, NOWHERE, holds, neighbour
from matclash_env.games.scraplords.rules.cards import ALL_BONUSES, Type
from matclash_env.games.scraplords.rules.dealing import draw_card
from matclash_env.games.scraplords.rules.events import Event, note
from matclash_env.games.scraplords.rules.moving import Fate, defeat, ignores_traps, spring_trap
from matclash_env.games.scraplords.rules.odds import attack_total, defense_total, is_cancelled
from matclash_env.games.scraplords.rules.pieces import (
    having,
    mark,
    mobile,
    numbers_at,
    return_to_hand,
    vacant,
    weaken,
)
from matclash_env.games.scraplords.rules.state import Task
from matclash_env.games.scraplords.rules.terms import Phase, Trait
from matclash_env.games.scraplords.rules.vocabulary import Effect, Trigger
from matclash_env.jit.compiling import rare_rule, rule

_OVER = -1
"""The stage of an attack whose outcome is known. It stays open while the abilities that follow it act."""


@rule
def target_toward(s: Record, r: Record, direction: int) -> int:
    """The enemy that the selected character could attack that way, or NOWHERE."""
    square = neighbour(s.selected, direction, s.active)
    for _ in range(numbers_at(s, r, s.selected).range - 1):
        square = neighbour(square, direction, s.active) if holds(vacant(s), square) else square
    targets = s.standing[other(s.active)] & ~having(s, Trait.CANNOT_BE_ATTACKED)
    if holds(having(s, Trait.CANNOT_ATTACK), s.selected) or not holds(targets, square):
        return NOWHERE
    return square


@rule
def ally_toward(s: Record, direction: int) -> int:
    """The character on that side of the target, if it may join in. A winning ally has to move."""
    square = neighbour(s.attack.target, direction, s.active)
    able = s.standing[s.active] & mobile(s) & ~having(s, Trait.CANNOT_ATTACK) & ~BIT[s.attack.attacker]
    return square if s.actions_left > 0 and not s.has_teamed and holds(able, square) else NOWHERE


@rule
def is_under_way(s: Record) -> bool:
    """Whether there is an attack whose outcome is still to come. It is always the first task."""
    a, task = s.attack, s.tasks[0]
    return bool(
        a.is_open
        and task.stage != _OVER
        and not task.is_cancelled
        and a.attacker == task.tile
        and holds(s.standing[other(s.active)], a.target)
    )


@rule
def call_off(s: Record) -> None:
    if s.attack.is_open:
        s.tasks[0].is_cancelled = True


@rule
def declare(s: Record, r: Record, direction: int, duel: bool) -> None:
    a = s.attack
    a.is_open, a.attacker, a.target = True, s.selected, target_toward(s, r, direction)
    a.direction, a.duel, a.actions, a.ally = direction, duel, 0, NOWHERE
    a.upgrades = a.defense_upgrades = a.ordered = 0
    push(s, Task.ATTACK, s.active, s.selected).stage = Phase.COMBINE
    if r.effects >> Effect.LIMIT_ATTACKS & 1:
        mark(s, a.target).attacked += 1
        s.is_stale = True


@rule
def combine(s: Record, r: Record, actions: int) -> None:
    s.attack.actions = actions
    s.actions_left -= actions
    top(s).stage = Phase.ARM
    announce(s, r, Trigger.ATTACKING, s.attack.attacker, s.attack.attacker)


@rule
def strike(s: Record, r: Record, ally: int) -> None:
    a = s.attack
    if ally != NOWHERE:
        a.ally, s.has_teamed = ally, True
        s.actions_left -= 1
    top(s).stage = Phase.DEFEND
    announce(s, r, Trigger.DEFENDING, a.target, a.attacker)
    if r.traps_first and a.duel and holds(s.trapped[other(s.active)], a.target):
        _spring_first(s, r)


@rare_rule
def _spring_first(s: Record, r: Record) -> None:
    """On the character that would move in."""
    mover = s.attack.attacker if s.attack.ally == NOWHERE else s.attack.ally
    if not ignores_traps(s, r, mover):
        note(Event.TRAP_FIRST, s.trap[s.attack.target], s.character[mover])
        if r.cards[s.trap[s.attack.target]].type != Type.TRAP:
            call_off(s)
        spring_trap(s, r, s.attack.target, mover)


@rule
def work_on_attack(s: Record, r: Record, task: Record) -> bool:
    a = s.attack
    if r.has_abilities and is_under_way(s):
        _heed_reactions(s)
    if is_under_way(s):
        return ask(s, task.stage, other(s.active) if task.stage == Phase.DEFEND else s.active, a.attacker)
    if task.stage != _OVER:
        note(Event.ATTACK_OFF)
    a.is_open, a.attacker = False, NOWHERE
    pop(s)
    return False


@rare_rule
def _heed_reactions(s: Record) -> None:
    """An attacker that can no longer do what it began gives up, and such an ally drops out."""
    a, barred = s.attack, having(s, Trait.CANNOT_ATTACK)
    able = s.standing[s.active] & mobile(s) & ~barred
    if holds(barred, a.attacker) or (a.duel and not holds(able, a.attacker)):
        call_off(s)
    if not holds(able, a.ally):
        a.ally = NOWHERE


@rule
def upgrade(s: Record, seat: int, amount: int) -> None:
    a = s.attack
    if seat == s.active:
        a.upgrades = min(a.upgrades + amount, ALL_BONUSES)
    else:
        a.defense_upgrades = min(a.defense_upgrades + amount, ALL_BONUSES)


@rule
def use_by_type(s: Record, r: Record, card: int) -> None:
    """Play a card into an attack, or against it."""
    kind = r.cards[card]
    if kind.type == Type.TELE_PORTAL:
        return_to_hand(s, r, s.attack.target)
    elif kind.type == Type.BARGAINING_CHIP:
        draw_card(s, r, s.active)
        call_off(s)
    elif kind.type == Type.CONDITION:
        weaken(s, s.attack.target, kind.bonus)
    else:
        upgrade(s, s.to_move, kind.bonus)


@rare_rule
def resolve(s: Record, r: Record) -> None:
    a, defender, cancelled = s.attack, other(s.active), is_cancelled(s, r)
    margin = attack_total(s, r) - defense_total(s, r)
    top(s).stage = _OVER
    if margin < 0 or cancelled:
        damage = attack_total(s, r) - int(a.defense_upgrades)
        if r.damage_lasts and damage > 0 and not cancelled:
            note(Event.DAMAGE, s.character[a.target], damage)
            weaken(s, a.target, damage)
        announce(s, r, Trigger.FAILING, a.attacker, a.attacker)
        announce(s, r, Trigger.HOLDING, a.target, a.attacker)
        return
    s.fell_short[defender], s.drawn_since[defender] = margin + 1, 0
    if a.ally != NOWHERE:
        s.actions_left = 0
    announce(s, r, Trigger.DEFEATING, a.attacker, a.attacker)
    moves_in = a.ally != NOWHERE or a.duel
    if moves_in:
        winner = a.attacker if a.ally == NOWHERE else a.ally
        announce(s, r, Trigger.DUEL_WON, winner, winner)
        push(s, Task.ADVANCE, s.active, winner).tile = a.target
    defeat(s, r, a.target, a.attacker, Fate.CLAIMED if moves_in else Fate.FACE_DOWN)
