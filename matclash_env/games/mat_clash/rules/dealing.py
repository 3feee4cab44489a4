"""Cards leaving the pile: the deal, the start draw, later draws, overtime, and a redeal."""

from matclash_env.core.chance import coin
from matclash_env.core.pile import copy_pile, draw, draw_into, refill, shuffle_in
from matclash_env.core.state import NOBODY, Array, Record, other
from matclash_env.games.mat_clash.rules.cards import KINDS, NO_CARD, SPECIALTY_RANK
from matclash_env.games.mat_clash.rules.state import CHANCES, Phase
from matclash_env.jit.compiling import rule


@rule
def clear_mat(b: Record, r: Record) -> None:
    """A bout with no cards dealt and nothing scored."""
    b.phase = Phase.TURN
    b.top = b.attacker = b.transition_by = b.last_scorer = b.winner = NOBODY
    b.attack = NO_CARD
    b.passes = b.transitions = 0
    for seat in range(2):
        b.score[seat] = b.hand_size[seat] = b.biggest_move[seat] = b.pin_banned[seat] = 0
        b.draws_left[seat] = r.draws
        b.overtime[seat] = NO_CARD
        for card in range(KINDS):
            b.hand[seat, card] = b.shown[seat, card] = b.played[seat, card] = 0
        for chance in range(CHANCES):
            b.declined[seat, chance] = b.drawn_since[seat, chance] = 0


@rule
def start_bout(b: Record, r: Record, rng: Array) -> None:
    clear_mat(b, r)
    copy_pile(r.full_pile, b.pile)
    deal(b, r, rng)


@rule
def deal(b: Record, r: Record, rng: Array) -> None:
    """Both hands, then the start draw for the first turn."""
    for seat in range(2):
        draw_into(b.hand[seat], r.hand_size, b.pile, rng)
        b.hand_size[seat] = r.hand_size
    card_0, card_1 = _draw_deciding_pair(b.pile, r, rng, SPECIALTY_RANK)
    if card_0 != NO_CARD:
        _keep_shown(b, 0, card_0)
        _keep_shown(b, 1, card_1)
        b.first = 0 if r.rank[card_0] > r.rank[card_1] else 1
        return
    lucky = coin(rng)  # With one card left, neither seat is always the one to get it.
    for seat in (lucky, other(lucky)):
        if b.pile.count > 0:
            _keep_shown(b, seat, draw(b.pile, rng))
    b.first = coin(rng)


@rule
def give(b: Record, seat: int, card: int) -> None:
    b.hand[seat, card] += 1
    b.hand_size[seat] += 1


@rule
def _keep_shown(b: Record, seat: int, card: int) -> None:
    give(b, seat, card)
    b.shown[seat, card] += 1


@rule
def draw_privately(b: Record, rng: Array, seat: int) -> None:
    give(b, seat, draw(b.pile, rng))
    for chance in range(CHANCES):
        b.drawn_since[seat, chance] += b.declined[seat, chance]


@rule
def overtime_winner(b: Record, r: Record, rng: Array) -> int:
    """The wrestler who did not start draws first. The cards join no hand."""
    second = other(b.first)
    seconds_card, firsts_card = _draw_deciding_pair(b.pile, r, rng, 2 * SPECIALTY_RANK)
    if seconds_card == NO_CARD:
        return coin(rng)
    b.overtime[second] = seconds_card
    b.overtime[b.first] = firsts_card
    return second if r.rank[seconds_card] > r.rank[firsts_card] else other(second)


@rule
def _draw_deciding_pair(pile: Record, r: Record, rng: Array, rank_limit: int) -> tuple[int, int]:
    """Two cards of different ranks under the limit; other pairs are shuffled back. Or no cards."""
    if not _holds_deciding_pair(pile, r, rank_limit):
        return NO_CARD, NO_CARD
    while True:
        one = draw(pile, rng)
        two = draw(pile, rng)
        if r.rank[one] != r.rank[two] and max(r.rank[one], r.rank[two]) < rank_limit:
            return one, two
        shuffle_in(pile, one)
        shuffle_in(pile, two)


@rule
def _holds_deciding_pair(pile: Record, r: Record, rank_limit: int) -> bool:
    seen = rank_limit
    for place in range(pile.count):
        rank = r.rank[pile.cards[place]]
        if rank < rank_limit and rank != seen:
            if seen != rank_limit:
                return True
            seen = rank
    return False


@rule
def _unseen(b: Record, r: Record, seat: int, card: int) -> int:
    """How many of a card are in the pile, hidden in the other hand, or drawn in overtime."""
    public = b.played[0, card] + b.played[1, card] + b.shown[other(seat), card]
    return int(r.deck[card] - public - b.hand[seat, card])


@rule
def redeal(s: Record, r: Record, seat: int) -> None:
    b, rival = s.bout, other(seat)
    hidden = b.hand_size[rival]
    for card in range(KINDS):
        hidden -= b.shown[rival, card]
        b.hand[rival, card] = _unseen(b, r, seat, card)
    for card in b.overtime:
        if card != NO_CARD:
            b.hand[rival, card] -= 1
    refill(b.pile, b.hand[rival])
    for card in range(KINDS):
        b.hand[rival, card] = b.shown[rival, card]
    for _ in range(hidden):
        b.hand[rival, draw(b.pile, s.rng)] += 1
