"""The course of one ability: its conditions, the offer, its costs, its option, and each effect in turn."""

from enum import auto

from matclash_env.cards.firings import note_firing
from matclash_env.core.state import Record
from matclash_env.games.scraplords.rules.agenda import ask, pop
from matclash_env.games.scraplords.rules.board import BIT, NOWHERE, around, foremost, holds, only
from matclash_env.games.scraplords.rules.cards import NO_CARD
from matclash_env.games.scraplords.rules.conditions import applies
from matclash_env.games.scraplords.rules.costs import can_pay, count_use, is_used_up, pay
from matclash_env.games.scraplords.rules.effects import carry_out, task_scope
from matclash_env.games.scraplords.rules.events import Event, note
from matclash_env.games.scraplords.rules.groups import Scope, members
from matclash_env.games.scraplords.rules.moving import landings
from matclash_env.games.scraplords.rules.pieces import mobile, vacant
from matclash_env.games.scraplords.rules.state import Source
from matclash_env.games.scraplords.rules.terms import Phase
from matclash_env.games.scraplords.rules.triggers import is_pending
from matclash_env.games.scraplords.rules.vocabulary import Effect
from matclash_env.jit.compiling import Code, rare_rule, rule


class Stage(Code):
    TEST = 0  # It has been set off. One that a player calls on begins at the next.
    BEGIN = auto()
    COSTS = auto()
    OPTION = auto()
    AIM = auto()  # The effect at `index` finds its characters.
    EFFECT = auto()


class Obstacle(Code):
    """Why a card in the hand, or an ability, cannot be used."""

    NONE = 0
    BUSY = auto()
    UNDER_ATTACK = auto()
    NO_CHARACTER = auto()
    NO_ATTACK = auto()
    NOT_ATTACKED = auto()
    NOT_ITS_MOMENT = auto()
    GATES_TAKEN = auto()
    NO_BARE_TILE = auto()
    CARD_MISSING = auto()
    NEED_UNMET = auto()
    TOO_FEW_ACTIONS = auto()
    CONDITION = auto()
    USED_UP = auto()
    COST = auto()
    STOPPED = auto()
    CANNOT_MOVE = auto()
    NO_ROOM = auto()
    NO_PARTNER = auto()
    NO_TARGET = auto()


@rule
def candidates(s: Record, r: Record, scope: Scope, effect: Record) -> int:
    """The characters that an aimed effect could fall on."""
    squares = members(s, r, scope, effect)
    if effect.code == Effect.SWAP:
        squares &= ~BIT[scope.square]
    return squares & mobile(s) if effect.moves else squares


@rare_rule
def branch_obstacle(s: Record, r: Record, scope: Scope, ability: Record, branch: int) -> int:
    """What keeps a player from choosing these effects: a move that cannot be made, or nobody to choose."""
    for index in range(ability.effect_count):
        effect = ability.effects[index]
        if effect.branch != branch:
            continue
        swaps = effect.code == Effect.SWAP
        if effect.moves and (swaps or not effect.aimed) and not holds(mobile(s), scope.square):
            return Obstacle.STOPPED if holds(s.stopped, scope.square) else Obstacle.CANNOT_MOVE
        if (
            effect.code == Effect.STEP_ASIDE
            and not effect.aimed
            and not around(only(scope.square)) & vacant(s)
        ):
            return Obstacle.NO_ROOM
        if effect.code == Effect.JUMP and not effect.aimed and not landings(s, scope.square, effect):
            return Obstacle.NO_ROOM
        if (swaps or effect.chosen) and not candidates(s, r, scope, effect):
            return Obstacle.NO_PARTNER if swaps else Obstacle.NO_TARGET
    return Obstacle.NONE


@rare_rule
def ability_obstacle(s: Record, r: Record, scope: Scope, card: int, row: int, openly: bool) -> int:
    """Why its player cannot use it now. `openly` goes only by what both players know."""
    ability = r.abilities[card].rows[row]
    if not applies(s, r, scope, ability):
        return Obstacle.CONDITION
    if is_used_up(s, r, scope.seat, scope.square, card, row):
        return Obstacle.USED_UP
    held = card if r.manners[card, row].source == Source.HAND else NO_CARD
    if not can_pay(s, r, scope.seat, held, openly, ability):
        return Obstacle.COST
    obstacle = branch_obstacle(s, r, scope, ability, 0)
    if obstacle and ability.branch_count > 1:
        return obstacle if branch_obstacle(s, r, scope, ability, 1) else Obstacle.NONE
    return obstacle


@rule
def _is_due(s: Record, r: Record, task: Record) -> bool:
    """Whether an ability that was set off still acts, now that its turn has come."""
    if task.source == Source.BOARD and task.square == NOWHERE:
        return False
    if task.source == Source.BACK_LOT and s.back_lot[task.seat, task.card] == 0:
        return False
    scope, ability = task_scope(s, task), r.abilities[task.card].rows[task.row]
    if not is_pending(s, ability.when.code):
        return False
    if r.manners[task.card, task.row].asks:
        return ability_obstacle(s, r, scope, task.card, task.row, True) == Obstacle.NONE
    return applies(s, r, scope, ability) and not is_used_up(s, r, task.seat, task.square, task.card, task.row)


@rule
def begin_effects(s: Record, task: Record, branch: int) -> None:
    note(Event.ABILITY, task.card, task.row)
    s.has_fired = True
    note_firing(s.fired, task.seat, task.card, task.row, branch)
    task.stage, task.branch, task.index = Stage.AIM, branch, 0


@rule
def choose(task: Record, square: int) -> None:
    """From here on, it is the one that `that character` means."""
    task.stage, task.squares, task.subject = Stage.EFFECT, BIT[square], square


@rule
def _choose_branch(s: Record, r: Record, task: Record, ability: Record) -> bool:
    branch = 0
    if ability.branch_count > 1 and not branch_obstacle(s, r, task_scope(s, task), ability, 1):
        if not branch_obstacle(s, r, task_scope(s, task), ability, 0):
            return ask(s, Phase.OPTION, task.seat, task.square)
        branch = 1
    begin_effects(s, task, branch)
    return False


@rule
def _aim(s: Record, r: Record, task: Record, effect: Record) -> bool:
    if effect.branch != task.branch:
        task.index += 1
    elif not effect.aimed:
        carry_out(s, r, task, task.square, effect)
        task.index += 1
    else:
        squares, swaps = candidates(s, r, task_scope(s, task), effect), effect.code == Effect.SWAP
        if swaps and not holds(mobile(s), task.square):
            squares = 0
        if effect.chosen and squares:
            s.choices = squares
            return ask(s, Phase.SWAP if swaps else Phase.CHOOSE, task.seat, task.square)
        task.stage, task.squares = Stage.EFFECT, squares
    return False


@rare_rule
def work_on_ability(s: Record, r: Record, task: Record) -> bool:
    ability = r.abilities[task.card].rows[task.row]
    if task.square != NOWHERE:
        task.tile = task.square
    if task.stage == Stage.TEST:
        if not _is_due(s, r, task):
            pop(s)
            return False
        if r.manners[task.card, task.row].asks:
            return ask(s, Phase.OFFER, task.seat, task.square)
        task.stage = Stage.BEGIN
    if task.stage == Stage.BEGIN:
        count_use(s, r, task)
        task.stage = Stage.COSTS
    if task.stage == Stage.COSTS:
        if task.index < ability.cost_count:
            pay(s, r, task, ability.costs[task.index])
            task.index += 1
            return False
        task.stage = Stage.OPTION
    if task.stage == Stage.OPTION and _choose_branch(s, r, task, ability):
        return True
    if task.index == ability.effect_count:
        pop(s)
    elif task.stage == Stage.AIM:
        return _aim(s, r, task, ability.effects[task.index])
    elif task.squares:
        square = foremost(task.squares, task.seat)
        task.squares &= ~BIT[square]
        carry_out(s, r, task, square, ability.effects[task.index])
    else:
        task.stage, task.index = Stage.AIM, task.index + 1
    return False
