"""Which actions the player to move may take, and what stands in the way of a card that they may not play.

A position has some obstacles, and each card is blocked by some. Both are sets of bits.
"""

from matclash_env.core.state import Array, Record
from matclash_env.games.scuffle.rules.actions import Verb
from matclash_env.games.scuffle.rules.cards import ANY, COLOURS, POSITIONS, CardType
from matclash_env.games.scuffle.rules.scoring import position_of
from matclash_env.games.scuffle.rules.state import OVERTIME, ROW_SIZE, Phase
from matclash_env.jit.compiling import Code, inlined_rule, rule


class Obstacle(Code):
    """In the order in which a player is told of them. Some have a bit for each colour or position."""

    CHOOSING = 0
    DISCARDING = 1
    DEFENCE_COLOUR = 2
    ROW_FULL = 5
    LAYING = 6
    OVERTIME = 7
    POSITION = 8
    COLOUR_NOT_IN_ROW = 11
    ROW_EMPTY = 14
    NOTHING_TO_REDRAW = 15


def blocked_by(card_type: CardType, colour: int, position: int) -> int:
    is_action = card_type == CardType.ACTION
    own = {
        CardType.ACTION: Obstacle.ROW_FULL,
        CardType.SCORING: Obstacle.COLOUR_NOT_IN_ROW + colour,
        CardType.INFRACTION: Obstacle.ROW_EMPTY,
        CardType.CONDUCT: Obstacle.NOTHING_TO_REDRAW,
        CardType.END_OF_PERIOD: Obstacle.OVERTIME,
    }[card_type]
    bits = [own, Obstacle.CHOOSING, Obstacle.DISCARDING] + [Obstacle.LAYING] * (not is_action)
    bits += [Obstacle.DEFENCE_COLOUR + c for c in range(COLOURS) if not (is_action and c == colour)]
    bits += [Obstacle.POSITION + place for place in range(POSITIONS) if position not in (ANY, place)]
    return sum(1 << bit for bit in bits)


def first_obstacle(r: Record, card: int, present: int) -> Obstacle | None:
    """Why this card cannot be played, among the `obstacles` that are present."""
    found = int(r.blocked_by[card]) & present
    return max((obstacle for obstacle in Obstacle if 1 << obstacle <= found & -found), default=None)


@inlined_rule
def obstacles(s: Record, r: Record, seat: int) -> int:
    if s.phase == Phase.DEFENCE:
        return 1 << (Obstacle.DEFENCE_COLOUR + int(r.defence[s.attack]))
    present = 1 << (Obstacle.POSITION + position_of(s, seat))
    for colour in range(COLOURS):
        present |= int(s.row_colours[seat, colour] == 0) << (Obstacle.COLOUR_NOT_IN_ROW + colour)
    may_redraw = s.pile.count > r.conduct_cards or _other_types_can_be_drawn(s, r, seat)
    return (
        present
        | int(s.phase == Phase.CHOICE) << Obstacle.CHOOSING
        | int(s.phase == Phase.DISCARD) << Obstacle.DISCARDING
        | int(s.row_size[seat] == ROW_SIZE) << Obstacle.ROW_FULL
        | int(s.phase == Phase.LAY) << Obstacle.LAYING
        | int(s.period == OVERTIME) << Obstacle.OVERTIME
        | int(s.row_size[seat] == 0) << Obstacle.ROW_EMPTY
        | int(not may_redraw) << Obstacle.NOTHING_TO_REDRAW
    )


@inlined_rule
def legal(s: Record, r: Record, allowed: Array) -> None:
    # `&` and `|` for `and` and `or`: a processor cannot predict branches on a shuffled hand.
    seat, on_turn, defending = s.to_move & 1, s.phase == Phase.TURN, s.phase == Phase.DEFENCE
    present, discard = obstacles(s, r, seat), r.first_action[Verb.DISCARD]
    may_discard, actions = on_turn | (s.phase == Phase.DISCARD), r.action_of[int(defending)]
    for action in range(r.first_action[Verb.CHOOSE]):
        allowed[action] = False
    for place in range(s.hand_size[seat]):
        card = s.hand[seat, place]
        allowed[actions[card]] = r.blocked_by[card] & present == 0
        allowed[discard + card] = may_discard
    for place in range(r.kinds_of_type[CardType.INFRACTION]):
        first = actions[r.of_type[CardType.INFRACTION, place]]
        playable = allowed[first]
        for colour in range(COLOURS):
            allowed[first + colour] = playable & (s.row_colours[seat, colour] > 0)
    for place in range(r.kinds_of_type[CardType.END_OF_PERIOD]):
        card = r.of_type[CardType.END_OF_PERIOD, place]
        allowed[discard + card] &= not allowed[actions[card]]  # To put it on the discards is to play it.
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
            unseen_conduct += s.face_down[card]
        elif s.discards[card] > 0:
            return True
    for player in range(2):
        for place in range(s.hand_size[player] if player == seat else s.known[player]):
            unseen_conduct -= r.card_type[s.hand[player, place]] == CardType.CONDUCT
    return bool(s.pile.count > unseen_conduct)
