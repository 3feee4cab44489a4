"""An attack, from naming its target to its outcome."""

from matclash_env.core.state import Record, other
from matclash_env.games.scraplords.rules.board import BIT, NOWHERE, around, holds, neighbour
from matclash_env.games.scraplords.rules.cards import Type
from matclash_env.games.scraplords.rules.dealing import draw_card, play_from_hand, win_bounty
from matclash_env.games.scraplords.rules.moving import lay_face_down, lift, move, return_to_hand, vacant
from matclash_env.games.scraplords.rules.state import Phase, Way
from matclash_env.jit.compiling import rule


@rule
def target_toward(s: Record, r: Record, direction: int) -> int:
    """The enemy in the selected character's range, with no character in between, or NOWHERE."""
    square = int(s.selected)
    for _ in range(r.cards[s.character[s.selected]].range):
        square = neighbour(square, direction, s.active)
        if not holds(vacant(s), square):
            break
    return square if holds(s.standing[other(s.active)], square) else NOWHERE


@rule
def ally_toward(s: Record, direction: int) -> int:
    """The character on that side of the target, if it may join in. A winning ally has to move."""
    square = neighbour(s.attack.target, direction, s.active)
    free_to_move = s.standing[s.active] & ~s.stopped & ~BIT[s.selected]
    return square if s.actions_left > 0 and not s.has_teamed and holds(free_to_move, square) else NOWHERE


@rule
def is_under_way(s: Record) -> bool:
    return bool(s.phase >= Phase.COMBINE)


@rule
def declare(s: Record, r: Record, direction: int, duel: bool) -> None:
    a = s.attack
    a.target, a.direction, a.duel = target_toward(s, r, direction), direction, duel
    a.actions, a.ally, a.upgrades, a.defense_upgrades = 0, NOWHERE, 0, 0


@rule
def arm(s: Record, r: Record, card: int) -> None:
    play_from_hand(s, s.active, card)
    if r.cards[card].type == Type.CONDITION:
        s.weakened[s.attack.target] += r.cards[card].bonus
    else:
        s.attack.upgrades += r.cards[card].bonus


@rule
def team_up(s: Record, direction: int) -> None:
    s.attack.ally = ally_toward(s, direction)
    s.actions_left -= 1
    s.has_teamed = True


@rule
def attack_total(s: Record, r: Record) -> int:
    a = s.attack
    total = a.actions * (r.cards[s.character[s.selected]].attack + a.upgrades)
    if a.duel:
        total += r.duel_bonus
    if a.ally != NOWHERE:
        total += r.cards[s.character[a.ally]].attack
    return int(total)


@rule
def defense_at(s: Record, r: Record, square: int) -> int:
    return int(r.cards[s.character[square]].defense - s.weakened[square])


@rule
def defense_total(s: Record, r: Record) -> int:
    return int(defense_at(s, r, s.attack.target) + s.attack.defense_upgrades)


@rule
def strikes_first(r: Record, defender: int, attacker: int) -> bool:
    """Whether one card cancels another's attack from the next tile."""
    card = r.cards[defender]
    return bool(card.first_strike and card.attack + r.first_strike_bonus >= r.cards[attacker].defense)


@rule
def meets_first_strike(s: Record, r: Record) -> bool:
    adjacent = holds(around(BIT[s.selected]), s.attack.target)
    return adjacent and strikes_first(r, s.character[s.attack.target], s.character[s.selected])


@rule
def respond(s: Record, r: Record, card: int) -> bool:
    """Play one of the defender's cards. Return whether that ends the attack."""
    defender = other(s.active)
    play_from_hand(s, defender, card)
    if r.cards[card].type == Type.DEFENSE_UPGRADE:
        s.attack.defense_upgrades += r.cards[card].bonus
        return False
    if r.cards[card].type == Type.TELE_PORTAL:
        return_to_hand(s, defender, s.attack.target)
    else:
        draw_card(s, r, s.active)
    return True


@rule
def resolve(s: Record, r: Record) -> None:
    a, defender = s.attack, other(s.active)
    margin = attack_total(s, r) - defense_total(s, r)
    if margin < 0 or meets_first_strike(s, r):
        return
    s.fell_short[defender], s.drawn_since[defender] = margin + 1, 0
    if a.ally != NOWHERE:
        _take_position(s, r, a.ally)
        s.actions_left = 0
    elif a.duel:
        _take_position(s, r, s.selected)
    else:
        lay_face_down(s, defender, a.target)


@rule
def _take_position(s: Record, r: Record, winner: int) -> None:
    win_bounty(s, r, s.active, lift(s, other(s.active), s.attack.target), Way.DUEL)
    move(s, r, s.active, winner, s.attack.target)
