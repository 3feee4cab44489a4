"""Which actions the player to move may take."""

from matclash_env.core.state import Array, Record, other
from matclash_env.games.scuffle.rules.cards import (
    ANY,
    CHARGE,
    CHOOSE,
    COLOURS,
    DEFEND,
    DISCARD,
    LET_SCORE,
    MAX_KINDS,
    PASS,
    PLAY,
    POSITIONS,
    READY,
    CardType,
)
from matclash_env.games.scuffle.rules.match import position_of
from matclash_env.games.scuffle.rules.state import OVERTIME, ROW_SIZE, Phase
from matclash_env.jit.compiling import inlined_rule, rule


@inlined_rule
def legal(s: Record, r: Record, allowed: Array) -> None:
    seat = s.to_move & 1
    hand = s.hand[seat, : s.hand_size[seat]]
    if s.phase == Phase.TURN:
        allowed[PASS] = len(hand) == 0
        _allow_turns(s, r, seat, allowed)
    elif s.phase == Phase.LAY:
        allowed[READY] = True
        for card in hand:
            allowed[PLAY + card] = (r.card_type[card] == CardType.ACTION) & (s.row_size[seat] < ROW_SIZE)
    elif s.phase == Phase.DEFENCE:
        allowed[LET_SCORE] = True
        colour = r.defence[s.attack]
        for card in hand:
            allowed[DEFEND + card] = (r.card_type[card] == CardType.ACTION) & (r.colour[card] == colour)
    else:
        for position in range(POSITIONS):
            allowed[CHOOSE + position] = True


@inlined_rule
def _allow_turns(s: Record, r: Record, seat: int, allowed: Array) -> None:
    position, overtime, row_has_room = position_of(s, seat), s.period == OVERTIME, s.row_size[seat] < ROW_SIZE
    may_redraw = s.pile.count > r.conduct_cards or _other_types_can_be_drawn(s, r, seat)
    # `&` and `|` for `and` and `or`: a processor cannot predict branches on a shuffled hand.
    row_colours = 0
    for place in range(ROW_SIZE):
        row_colours |= (place < s.row_size[seat]) << r.colour[s.row[seat, place]]
    for card in s.hand[seat, : s.hand_size[seat]]:
        card_type = r.card_type[card]
        in_position = (r.position[card] == ANY) | (r.position[card] == position)
        set_up = (row_colours >> r.colour[card]) & 1
        lays = (card_type == CardType.ACTION) & row_has_room
        attacks = (card_type == CardType.SCORING) & in_position & set_up
        redraws = (card_type == CardType.CONDUCT) & in_position & may_redraw
        ends_period = (card_type == CardType.END_OF_PERIOD) & (not overtime)
        allowed[PLAY + card] = lays | attacks | redraws | ends_period
        allowed[DISCARD + card] = not ends_period
        charges_on = row_colours * ((card_type == CardType.INFRACTION) & in_position)
        for colour in range(COLOURS):
            allowed[CHARGE + colour * MAX_KINDS + card] = (charges_on >> colour) & 1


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
