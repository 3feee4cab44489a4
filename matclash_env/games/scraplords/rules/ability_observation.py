"""The fields that only decks with abilities, field effects or choices of cards have."""

from matclash_env.cards.abilities import MAX_ABILITIES
from matclash_env.core.observation import padded
from matclash_env.core.state import Array, Record, other
from matclash_env.games.scraplords.rules.abilities import Stage
from matclash_env.games.scraplords.rules.agenda import asking_task, threat_to, top
from matclash_env.games.scraplords.rules.board import (
    NOWHERE,
    TILES,
    holds,
    square_at,
    tile_at,
    without_lowest,
)
from matclash_env.games.scraplords.rules.fields import THREATS
from matclash_env.games.scraplords.rules.pieces import (
    attacks_suffered,
    everyone,
    numbers_at,
    piece_at,
    spare_steps,
)
from matclash_env.games.scraplords.rules.state import Task
from matclash_env.jit.bits import COUNTS, bits_above_zero, lowest_bit
from matclash_env.jit.compiling import rare_rule, rule


@rule
def observe_abilities(s: Record, r: Record, seat: int, o: Record) -> None:
    squares = s.fallen[0] | s.fallen[1]
    while squares:
        o.card[tile_at(lowest_bit(squares), seat)] = -1 - s.face_down[lowest_bit(squares)]
        squares = without_lowest(squares)
    squares = everyone(s)
    while squares:
        _observe_character(s, r, lowest_bit(squares), tile_at(lowest_bit(squares), seat), o)
        squares = without_lowest(squares)
    for card in padded(r.kinds):
        o.my_back_lot[card], o.their_back_lot[card] = s.back_lot[seat, card], s.back_lot[other(seat), card]
    if r.reads_discards:
        for card in padded(r.kinds):
            o.my_discards[card], o.their_discards[card] = (
                s.discards[seat, card],
                s.discards[other(seat), card],
            )
    if s.has_used:
        _observe_limits(s, r, seat, o)
    if r.has_ground:
        _observe_ground(r, seat, o)


@rule
def _observe_character(s: Record, r: Record, square: int, tile: int, o: Record) -> None:
    o.card[tile], o.waiting[tile] = 1 + s.character[square], holds(s.waiting, square)
    o.spare_steps[tile] = spare_steps(s, r, square)
    if holds(s.altered, square):
        numbers = numbers_at(s, r, square)
        o.cap[tile], o.capture[tile] = numbers.cap, numbers.capture
        o.duel_attack[tile] = numbers.attack[1] - numbers.attack[0]
        o.duel_defense[tile] = numbers.defense[1] - numbers.defense[0]
        if numbers.attacks:
            o.attacks_left[tile] = 1 + max(numbers.attacks - attacks_suffered(s, square), 0)
    if holds(s.marked, square):
        o.used[tile] = _total(piece_at(s, square).used)
    traits = int(s.traits)
    while traits:
        o.traits[lowest_bit(traits), tile] = holds(s.having[lowest_bit(traits)], square)
        traits = without_lowest(traits)


@rule
def _total(uses: Array) -> int:
    total = 0
    for row in range(MAX_ABILITIES):
        total += int(uses[row])
    return total


@rule
def _observe_limits(s: Record, r: Record, seat: int, o: Record) -> None:
    for first in range(0, r.kinds, COUNTS):
        cards = bits_above_zero(r.is_limited, first)
        while cards:
            card = first + lowest_bit(cards)
            o.my_used[card], o.their_used[card] = (
                _total(s.used[seat, card]),
                _total(s.used[other(seat), card]),
            )
            cards = without_lowest(cards)


@rule
def _observe_ground(r: Record, seat: int, o: Record) -> None:
    for tile in range(TILES):
        ground = r.ground[square_at(tile, seat)]
        o.tile_attack[tile], o.tile_defense[tile], o.tile_cost[tile] = (
            ground.attack,
            ground.defense,
            ground.surcharge,
        )


@rare_rule
def observe_question(s: Record, seat: int, o: Record) -> None:
    """The ability that has brought the decision about, and what it answers."""
    if top(s).kind == Task.PICK:
        o.cards_to_pick = top(s).count
    asker = asking_task(s)
    if asker < 0:
        return
    task = s.tasks[asker]
    if task.kind == Task.ABILITY:
        o.ability_card[task.card] = o.ability_row[task.row] = 1
        if task.stage == Stage.AIM and asker == s.task_count - 1:
            o.ability_effect[task.index] = 1
    if task.foe != NOWHERE:
        o.involved[tile_at(task.foe, seat)] = -1
    if task.subject != NOWHERE:
        o.involved[tile_at(task.subject, seat)] = 1
    threat = threat_to(s, asker)
    for place in range(len(THREATS)):
        o.threat[place] = threat == THREATS[place]
