"""Which actions the player to move may take, and what stands in the way of a card that they may not play.

A position has some obstacles, and each card is blocked by some. Both are sets of bits.
"""

from matclash_env.core.state import Array, Record, other
from matclash_env.games.scuffle.rules.actions import Verb
from matclash_env.games.scuffle.rules.cards import ANY, COLOURS, POSITIONS, CardType
from matclash_env.games.scuffle.rules.match import position_of
from matclash_env.games.scuffle.rules.state import OVERTIME, ROW_SIZE, Phase
from matclash_env.jit.compiling import Code, inlined_rule, rule


class Obstacle(Code):
    """In the order in which a player is told of them. Some have a bit for each colour or position."""

    CHOOSING = 0
    DEFENCE_COLOUR = 1
    ROW_FULL = 4
    LAYING = 5
    OVERTIME = 6
    POSITION = 7
    COLOUR_NOT_IN_ROW = 10
    ROW_EMPTY = 13
    NOTHING_TO_REDRAW = 14


def blocked_by(card_type: CardType, colour: int, position: int) -> int:
    is_action = card_type == CardType.ACTION
    own = {
        CardType.ACTION: Obstacle.ROW_FULL,
        CardType.SCORING: Obstacle.COLOUR_NOT_IN_ROW + colour,
        CardType.INFRACTION: Obstacle.ROW_EMPTY,
        CardType.CONDUCT: Obstacle.NOTHING_TO_REDRAW,
        CardType.END_OF_PERIOD: Obstacle.OVERTIME,
    }[card_type]
    bits = [own, Obstacle.CHOOSING] if is_action else [own, Obstacle.CHOOSING, Obstacle.LAYING]
    bits += [Obstacle.DEFENCE_COLOUR + c for c in range(COLOURS) if not (is_action and c == colour)]
    bits += [Obstacle.POSITION + place for place in range(POSITIONS) if position not in (ANY, place)]
    return sum(1 << bit for bit in bits)


def first_obstacle(s: Record, r: Record, card: int) -> Obstacle | None:
    """Why the player to move cannot play this card."""
    found = int(r.blocked_by[card]) & obstacles(s, r, int(s.to_move))
    return max((obstacle for obstacle in Obstacle if 1 << obstacle <= found & -found), default=None)


@inlined_rule
def obstacles(s: Record, r: Record, seat: int) -> int:
    if s.phase == Phase.DEFENCE:
        return 1 << (Obstacle.DEFENCE_COLOUR + int(r.defence[s.attack]))
    missing = (1 << COLOURS) - 1
    for place in range(ROW_SIZE):
        missing &= ~(int(place < s.row_size[seat]) << int(r.colour[s.row[seat, place]]))
    may_redraw = s.pile.count > r.conduct_cards or _other_types_can_be_drawn(s, r, seat)
    return (
        int(s.phase == Phase.CHOICE) << Obstacle.CHOOSING
        | int(s.row_size[seat] == ROW_SIZE) << Obstacle.ROW_FULL
        | int(s.phase == Phase.LAY) << Obstacle.LAYING
        | int(s.period == OVERTIME) << Obstacle.OVERTIME
        | 1 << (Obstacle.POSITION + position_of(s, seat))
        | missing << Obstacle.COLOUR_NOT_IN_ROW
        | int(s.row_size[seat] == 0) << Obstacle.ROW_EMPTY
        | int(not may_redraw) << Obstacle.NOTHING_TO_REDRAW
    )


@inlined_rule
def legal(s: Record, r: Record, allowed: Array) -> None:
    # `&` and `|` for `and` and `or`: a processor cannot predict branches on a shuffled hand.
    seat, on_turn, defending = s.to_move & 1, s.phase == Phase.TURN, s.phase == Phase.DEFENCE
    present, discard = obstacles(s, r, seat), r.first_action[Verb.DISCARD]
    for card in s.hand[seat, : s.hand_size[seat]]:
        playable, action = r.blocked_by[card] & present == 0, r.action_of[int(defending), card]
        allowed[action] = playable
        # To put End of Period on the discards is to play it.
        allowed[discard + card] = on_turn & (not (playable & (r.card_type[card] == CardType.END_OF_PERIOD)))
        for colour in range(COLOURS if r.card_type[card] == CardType.INFRACTION else 0):
            allowed[action + colour] = playable & ~(present >> Obstacle.COLOUR_NOT_IN_ROW + colour)
    for position in range(POSITIONS):
        allowed[r.first_action[Verb.CHOOSE] + position] = s.phase == Phase.CHOICE
    allowed[r.first_action[Verb.READY]] = s.phase == Phase.LAY
    allowed[r.first_action[Verb.LET_SCORE]] = defending
    allowed[r.first_action[Verb.PASS]] = on_turn & (s.hand_size[seat] == 0)


@rule
def _other_types_can_be_drawn(s: Record, r: Record, seat: int) -> bool:
    """Whether the player can tell that the pile or the discards hold more than conduct cards.

    Looking into the pile instead would tell them about the other hand.
    """
    unseen_conduct = 0
    for card in range(r.kinds):
        if r.card_type[card] == CardType.CONDUCT:
            unseen_conduct += r.deck[card] - s.discards[card]
        elif s.discards[card] > 0:
            return True
    for card in s.hand[seat, : s.hand_size[seat]]:
        unseen_conduct -= r.card_type[card] == CardType.CONDUCT
    for card in s.hand[other(seat), : s.known[other(seat)]]:
        unseen_conduct -= r.card_type[card] == CardType.CONDUCT
    return bool(s.pile.count > unseen_conduct)
