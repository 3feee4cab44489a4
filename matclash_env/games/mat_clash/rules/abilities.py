"""What abilities do. No effect sets off an ability, so each fires at most once for each card played."""

from matclash_env.cards.abilities import MAX_ABILITIES
from matclash_env.cards.wrestling import Condition, Effect
from matclash_env.core.chance import below
from matclash_env.core.state import Array, Record, other
from matclash_env.games.mat_clash.rules.dealing import at, draw_up_to
from matclash_env.games.mat_clash.rules.mat import award, move_to, position_of, take_back
from matclash_env.games.mat_clash.rules.state import Zone
from matclash_env.jit.compiling import Code, rare_rule, rule


class Source(Code):
    """The cards whose abilities one action can set off, each as its first bit in a bout's `fired`."""

    ATTACK = 0
    CARD = MAX_ABILITIES
    WILD = 2 * MAX_ABILITIES


@rule
def conditions_hold(ability: Record, lead: int, position: int, hand_size: int) -> bool:
    holds = True
    for index in range(ability.condition_count):
        condition = ability.conditions[index]
        if condition.code == Condition.POSITION:
            holds &= position == condition.position
        elif condition.code == Condition.FEW_CARDS:
            holds &= hand_size <= condition.amount
        else:
            holds &= lead > 0 if condition.code == Condition.AHEAD else lead < 0
    return holds


@rare_rule
def ready(b: Record, r: Record, seat: int, card: int, trigger: int) -> int:
    """A bit for each of the card's abilities that has this trigger, and whose conditions hold now."""
    abilities, found = r.abilities[card], 0
    for index in range(abilities.count):
        ability, lead = abilities.rows[index], b.score[seat] - b.score[other(seat)]
        if ability.when.code == trigger:
            found |= conditions_hold(ability, lead, position_of(b.top, seat), b.hand_size[seat]) << index
    return found


@rare_rule
def fire(b: Record, r: Record, rng: Array, seat: int, card: int, source: int, abilities: int) -> None:
    """Resolve the `ready` abilities of the seat's card, from left to right."""
    b.fired |= abilities << source
    for index in range(r.abilities[card].count):
        ability = r.abilities[card].rows[index]
        for number in range(ability.effect_count * (abilities >> index & 1)):
            _resolve(b, r, rng, seat, ability.effects[number])


@rule
def _resolve(b: Record, r: Record, rng: Array, seat: int, effect: Record) -> None:
    code, amount, rival = effect.code, effect.amount, other(seat)
    target = seat if (code == Effect.DISCARD) | (code == Effect.LOSE) else rival
    if code == Effect.DRAW:
        draw_up_to(b, r, rng, seat, amount)
    elif (code == Effect.DISCARD) | (code == Effect.OPPONENT_DISCARDS):
        b.to_discard[target] = min(b.to_discard[target] + amount, b.hand_size[target])
    elif code == Effect.OPPONENT_SHOWS:
        _show(b, r, rng, rival, amount)
    elif code == Effect.SCORE:
        award(b, seat, amount)
    elif (code == Effect.LOSE) | (code == Effect.OPPONENT_LOSES):
        take_back(b, target, amount)
    elif code == Effect.PLAY_AGAIN:
        b.plays_again[seat] = True
    elif code == Effect.SKIP:
        b.loses_turn[rival] = True
    elif effect.position != position_of(b.top, seat):
        move_to(b, r, seat, effect.position)


@rule
def _show(b: Record, r: Record, rng: Array, seat: int, cards: int) -> None:
    """Random cards, of those that the opponent has not seen yet."""
    hand, shown = b.counts[at(r, Zone.HAND + seat, 0) :], b.counts[at(r, Zone.SHOWN + seat, 0) :]
    hidden = b.hand_size[seat]
    for card in range(r.kinds):
        hidden -= shown[card]
    for left in range(hidden, max(hidden - cards, 0), -1):
        card, place = -1, below(rng, left)
        while place >= 0:
            card += 1
            place -= hand[card] - shown[card]
        shown[card] += 1
