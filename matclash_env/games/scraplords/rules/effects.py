"""What happens once: a card's use, or a character's ability at its moment. No effect sets off another."""

from matclash_env.core.state import Record
from matclash_env.games.scraplords.rules.abilities import applies, boost, card_on, keep_fresh, members
from matclash_env.games.scraplords.rules.board import BIT, holds, neighbour
from matclash_env.games.scraplords.rules.cards import ALL_BONUSES, MAX_FREE_STEPS, Type
from matclash_env.games.scraplords.rules.dealing import draw_card
from matclash_env.games.scraplords.rules.events import Event, note
from matclash_env.games.scraplords.rules.fighting import subject
from matclash_env.games.scraplords.rules.moving import (
    can_move,
    conditions_on,
    enterable,
    return_to_hand,
    step,
)
from matclash_env.games.scraplords.rules.state import Phase
from matclash_env.games.scraplords.rules.vocabulary import Effect
from matclash_env.jit.compiling import rare_rule, rule


@rule
def _upgrade(s: Record, amount: int) -> None:
    a = s.attack
    if s.phase == Phase.DEFEND:
        a.defense_upgrades = min(a.defense_upgrades + amount, ALL_BONUSES)
    else:
        a.upgrades = min(a.upgrades + amount, ALL_BONUSES)


@rule
def _weaken(s: Record, amount: int) -> None:
    s.conditions[s.attack.target] = min(conditions_on(s, s.attack.target) + amount, ALL_BONUSES)
    s.weakened |= BIT[s.attack.target]


@rule
def use_by_type(s: Record, r: Record, card: int) -> bool:
    """Play a card into an attack, or against it. Return whether that ends the attack."""
    kind = r.cards[card]
    if kind.type == Type.TELE_PORTAL:
        return_to_hand(s, r, s.to_move, s.attack.target)
    elif kind.type == Type.BARGAINING_CHIP:
        draw_card(s, r, s.active)
    elif kind.type == Type.CONDITION:
        _weaken(s, kind.bonus)
    else:
        _upgrade(s, kind.bonus)
    return bool(kind.bonus == 0)


@rare_rule
def perform(s: Record, r: Record, card: int, row: int) -> bool:
    """Carry out an ability's effects in order. Return whether they end the attack, if there is one."""
    note(Event.ABILITY, card, row)
    ability, seat, ends = r.abilities[card].rows[row], s.to_move, False
    for index in range(ability.effect_count):
        effect, square = ability.effects[index], subject(s)
        if effect.code == Effect.DRAW:
            for _ in range(min(effect.amount, s.decks[seat].count)):
                draw_card(s, r, seat)
        elif effect.code == Effect.CALL_OFF:
            ends = True
        elif not holds(s.standing[seat], square):  # It has scored, fallen or gone back to the hand.
            continue
        elif effect.code == Effect.BOOST:
            _upgrade(s, boost(s, r, seat, square, effect))
        elif effect.code == Effect.WEAKEN:
            _weaken(s, -effect.amount)
        elif effect.code == Effect.STEPS:
            s.free_steps = min(s.free_steps + effect.amount, MAX_FREE_STEPS)
        elif effect.code == Effect.SWAP:
            s.partners = members(s, r, seat, square, effect) & ~s.stopped
        elif effect.code == Effect.RETURN:
            note(Event.RETURN, s.character[square], square)
            return_to_hand(s, r, seat, square)
            ends = True
        else:
            keep_fresh(s, r)
            ahead = neighbour(square, effect.direction, seat)
            if can_move(s) and holds(enterable(s, r), ahead):
                note(Event.MOVE, s.character[square], ahead)
                step(s, r, ahead)
    return ends


@rare_rule
def set_off(s: Record, r: Record, trigger: int) -> None:
    """The selected character's abilities with that trigger, in order, for as long as it is on the board."""
    card = card_on(s.character, s.selected)
    for row in range(r.abilities[card].count):
        ability = r.abilities[card].rows[row]
        is_due = ability.when.code == trigger and holds(s.standing[s.active], s.selected)
        if is_due and applies(s, r, s.active, s.selected, False, ability):
            perform(s, r, card, row)
