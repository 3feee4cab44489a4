"""Kuhn poker, with three cards.

Each player may pass, or bet one chip. To pass after a bet is to fold, and to bet is to call. At a
showdown the higher card wins.
"""

import numpy as np

from matclash_env.protocol import Core, Field, finish, other, rule, state_type
from poker.table import RANKS, RULES, TABLE, Ending, Poker, is_shown_down, redeal, reset

PASS, BET = 0, 1
MOST_MOVES = 3


@rule
def legal(s, r, allowed):
    allowed[PASS] = allowed[BET] = True


@rule
def apply(s, r, action):
    seat, rival = s.to_move, other(s.to_move)
    s.moves[s.turn, action] = True
    s.turn += 1
    if action == BET:
        s.staked[seat] += 1
    if s.staked[seat] < s.staked[rival]:
        finish(s, rival, Ending.FOLD, s.staked[seat])
    elif s.staked[seat] == s.staked[rival] and s.turn > 1:
        finish(s, 0 if s.cards[0] > s.cards[1] else 1, Ending.SHOWDOWN, s.staked[seat])
    else:
        s.to_move = rival


@rule
def observe(s, r, seat, o):
    o.seat = seat
    o.card[s.cards[seat]] = 1
    if is_shown_down(s):
        o.their_card[s.cards[other(seat)]] = 1
    for turn in range(s.turn):
        for action in (PASS, BET):
            o.moves[turn, action] = s.moves[turn, action]


class Kuhn(Poker):
    name = "kuhn"
    title = "Kuhn poker, an example"
    copies = 1
    max_payoff = 2
    core = Core(
        name="kuhn",
        state=state_type(*TABLE, ("turn", np.int8), ("moves", np.int8, (MOST_MOVES, 2))),
        rules=RULES,
        fields=(
            Field("seat", "I move second"),
            Field("card", "my card, one-hot", (RANKS,)),
            Field("their_card", "theirs, after a showdown", (RANKS,)),
            Field("moves", "each move so far, one-hot: pass, bet", (MOST_MOVES, 2)),
        ),
        action_slots=2,
        reset=reset,
        legal=legal,
        apply=apply,
        observe=observe,
        redeal=redeal,
        entry_type=np.int16,
    )

    def actions(self):
        return {"pass": PASS, "bet": BET}
