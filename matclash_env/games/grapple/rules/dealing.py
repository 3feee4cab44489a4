"""The cards of a Versus, each from a fresh deck. The board is dealt face down with the hands."""

from matclash_env.core.chance import start_stream
from matclash_env.core.state import NOBODY, Array, Record, other
from matclash_env.games.grapple.rules.cards import NO_CARD, draw_card, only
from matclash_env.games.grapple.rules.poker import size_of
from matclash_env.games.grapple.rules.state import BOARD, BOARD_SIZES, Street
from matclash_env.jit.compiling import rule


@rule
def face_up_due(s: Record, r: Record, seat: int) -> int:
    excess_reach = max(r.reach[s.in_hand[seat]] - r.reach[s.in_hand[other(seat)]], 0)
    return int(r.face_up_cards[s.skill[seat]] + excess_reach)


@rule
def deal(s: Record, r: Record) -> None:
    v = s.versus
    # A stream for each Versus: a seed gives the same later cards however the earlier ones were played.
    start_stream(s, s.deals + 1)
    v.shared = 0
    v.street = Street.DEAL
    for seat in range(2):
        v.hidden[seat] = v.face_up[seat] = 0
    for place in range(BOARD):
        v.board[place] = NO_CARD
    if s.deals < s.script.deals:
        _lay_named_cards(s, r)
    s.deals += 1
    _deal_the_rest(s, r)


@rule
def _lay_named_cards(s: Record, r: Record) -> None:
    v, script = s.versus, s.script
    for seat in range(2):
        v.hidden[seat] = _first_named(script.hidden[s.deals, seat], r.hidden_cards[s.skill[seat]])
        v.face_up[seat] = _first_named(script.face_up[s.deals, seat], face_up_due(s, r, seat))
    for place in range(BOARD):
        v.board[place] = script.board[s.deals, place]


@rule
def _first_named(named: Array, due: int) -> int:
    cards = 0
    for place in range(due):
        if named[place] != NO_CARD:
            cards |= only(named[place])
    return cards


@rule
def _deal_the_rest(s: Record, r: Record) -> None:
    v = s.versus
    taken = v.hidden[0] | v.hidden[1] | v.face_up[0] | v.face_up[1] | _first_named(v.board, BOARD)
    taken = _fill_board(v, s.rng, taken)
    for seat in range(2):
        due = r.hidden_cards[s.skill[seat]] - size_of(v.hidden[seat])
        v.hidden[seat] |= _draw_cards(s.rng, taken, due)
        taken |= v.hidden[seat]
    for seat in range(2):
        due = face_up_due(s, r, seat) - size_of(v.face_up[seat])
        v.face_up[seat] |= _draw_cards(s.rng, taken, due)
        taken |= v.face_up[seat]


@rule
def _fill_board(v: Record, rng: Array, taken: int) -> int:
    for place in range(BOARD):
        if v.board[place] == NO_CARD:
            v.board[place] = draw_card(rng, taken)
            taken |= only(v.board[place])
    return taken


@rule
def _draw_cards(rng: Array, taken: int, number: int) -> int:
    cards = 0
    for _ in range(number):
        cards |= only(draw_card(rng, taken | cards))
    return cards


@rule
def turn_cards(v: Record) -> None:
    """The flop, the turn or the river."""
    v.street += 1
    v.shared = _first_named(v.board, BOARD_SIZES[v.street])


@rule
def cards_of(v: Record, seat: int) -> int:
    """All that the fighter can build a hand from so far."""
    return int(v.hidden[seat] | v.face_up[seat] | v.shared)


@rule
def is_shown_down(v: Record) -> bool:
    return bool(v.street == Street.RIVER)


@rule
def redeal(s: Record, r: Record, seat: int) -> None:
    v, rival = s.versus, other(seat)
    s.script.deals = 0
    s.script.hidden.fill(NO_CARD)
    s.script.face_up.fill(NO_CARD)
    s.script.board.fill(NO_CARD)
    if v.attacker == NOBODY or is_shown_down(v):
        return
    for place in range(BOARD_SIZES[v.street], BOARD):
        v.board[place] = NO_CARD
    taken = _fill_board(v, s.rng, cards_of(v, seat) | v.face_up[rival])
    v.hidden[rival] = _draw_cards(s.rng, taken, r.hidden_cards[s.skill[rival]])
