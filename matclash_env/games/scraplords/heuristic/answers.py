"""The merit of each answer to what an ability asks."""

from matclash_env.core.state import Array, Record
from matclash_env.games.scraplords.heuristic.abilities import (
    ability_worth,
    branch_worth,
    keeping_worth,
    swap_worth,
    use_worth,
    worth_on,
)
from matclash_env.games.scraplords.heuristic.position import Board, on_tile, place_of_one
from matclash_env.games.scraplords.heuristic.worth import plan
from matclash_env.games.scraplords.rules.board import NOWHERE, SQUARE_OF, TILES
from matclash_env.games.scraplords.rules.cards import Slot, card_slot
from matclash_env.games.scraplords.rules.terms import Phase
from matclash_env.jit.compiling import rare_rule, rule


@rare_rule
def rate_answers(
    o: Record, r: Record, board: Board, phase: int, square: int, actions: int, legal: Array, merit: Array
) -> None:
    """`square` is that of my character for which the ability acts, or NOWHERE. To decline is worth 0."""
    card, row = place_of_one(o.ability_card), place_of_one(o.ability_row)
    if phase == Phase.OFFER:
        merit[Slot.USE_ABILITY] = ability_worth(o, r, board, square, actions, card, row)
    elif phase == Phase.OPTION:
        for branch in range(2):
            merit[Slot.FIRST_OPTION + branch] = branch_worth(o, r, board, square, actions, card, row, branch)
    elif phase == Phase.JUMP:
        for tile in range(TILES):
            if legal[Slot.TILE + tile] and square != NOWHERE:
                merit[Slot.TILE + tile] = plan(
                    o, r, board, on_tile(o, r, square), SQUARE_OF[tile], 0, actions
                )
            elif legal[Slot.TILE + tile]:
                merit[Slot.TILE + tile] = tile  # An enemy goes as far back as it can.
    elif phase == Phase.SWAP or phase == Phase.CHOOSE:
        effect = r.abilities[card].rows[row].effects[place_of_one(o.ability_effect)]
        for tile in range(TILES):
            if legal[Slot.TILE + tile] and phase == Phase.SWAP:
                merit[Slot.TILE + tile] = swap_worth(o, r, board, square, SQUARE_OF[tile], actions)
            elif legal[Slot.TILE + tile]:
                merit[Slot.TILE + tile] = worth_on(o, r, board.known, SQUARE_OF[tile], actions, effect)
    else:
        for held in range(r.kinds):
            for use in range(r.uses):
                if legal[card_slot(held, use)] and phase == Phase.REACT:
                    merit[card_slot(held, use)] = use_worth(o, r, board, square, actions, held, use)
                elif legal[card_slot(held, use)]:
                    merit[card_slot(held, use)] = _pick_worth(o, r, phase, held)


@rule
def _pick_worth(o: Record, r: Record, phase: int, card: int) -> float:
    kind = r.cards[card]
    if phase == Phase.DISCARD:
        return float(-keeping_worth(kind) / o.hand[card])
    if phase == Phase.RETRIEVE:
        return keeping_worth(kind)
    worth = float(kind.value) + (0.5 if kind.triggers and r.matters_in_back_lot[card] else 0)
    return worth if phase == Phase.STEAL else -worth
