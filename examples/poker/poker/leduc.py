"""Leduc hold'em, with two cards of each of three ranks.

There are two rounds of betting, each with at most two raises: of 2 chips in the first, and of 4 in the
second. Between them one card is turned for both. At a showdown a pair wins, and then the higher card.
"""

import numpy as np

from matclash_env.protocol import NOBODY, Core, Field, draw, finish, other, put_pair, rule, state_type
from poker.table import ANTE, NO_CARD, RANKS, RULES, TABLE, Ending, Poker, is_shown_down, redeal, reset

FOLD, CALL, RAISE = range(3)
RAISE_BY_ROUND = (2, 4)
ROUNDS, MOST_RAISES = len(RAISE_BY_ROUND), 2
MOST_MOVES = MOST_RAISES + 2
MOST_STAKED = ANTE + MOST_RAISES * sum(RAISE_BY_ROUND)


@rule
def legal(s, r, allowed):
    allowed[FOLD] = s.staked[0] != s.staked[1]
    allowed[CALL] = True
    allowed[RAISE] = s.raises < MOST_RAISES


@rule
def strength(s, seat):
    return RANKS if s.cards[seat] == s.board else s.cards[seat]


@rule
def end_round(s):
    if s.board == NO_CARD:
        s.board = draw(s.pile, s.rng)
        s.turn = s.raises = s.to_move = 0
    elif strength(s, 0) == strength(s, 1):
        finish(s, NOBODY, Ending.SHOWDOWN)
    else:
        finish(s, 0 if strength(s, 0) > strength(s, 1) else 1, Ending.SHOWDOWN, s.staked[0])


@rule
def apply(s, r, action):
    seat, rival = s.to_move, other(s.to_move)
    betting_round = 0 if s.board == NO_CARD else 1
    s.moves[betting_round, s.turn, action] = True
    s.turn += 1
    s.to_move = rival
    if action == FOLD:
        finish(s, rival, Ending.FOLD, s.staked[seat])
    elif action == RAISE:
        s.staked[seat] = s.staked[rival] + RAISE_BY_ROUND[betting_round]
        s.raises += 1
    else:
        s.staked[seat] = s.staked[rival]
        if s.turn > 1:
            end_round(s)


@rule
def observe(s, r, seat, o):
    o.seat = seat
    o.card[s.cards[seat]] = 1
    if s.board != NO_CARD:
        o.board[s.board] = 1
    if is_shown_down(s):
        o.their_card[s.cards[other(seat)]] = 1
    put_pair(o.staked, s.staked, seat)
    for betting_round in range(ROUNDS):
        for turn in range(MOST_MOVES):
            for action in (FOLD, CALL, RAISE):
                o.moves[betting_round, turn, action] = s.moves[betting_round, turn, action]


class Leduc(Poker):
    name = "leduc"
    title = "Leduc hold'em, an example"
    copies = 2
    max_payoff = MOST_STAKED
    core = Core(
        name="leduc",
        state=state_type(
            *TABLE, ("turn", np.int8), ("raises", np.int8), ("moves", np.int8, (ROUNDS, MOST_MOVES, 3))
        ),
        rules=RULES,
        fields=(
            Field("seat", "I move second"),
            Field("card", "my card, one-hot", (RANKS,)),
            Field("board", "the card that was turned", (RANKS,)),
            Field("their_card", "theirs, after a showdown", (RANKS,)),
            Field("staked", "my chips in the pot, and theirs", (2,), high=MOST_STAKED, unit=8),
            Field("moves", "each round's moves so far, one-hot: fold, call, raise", (ROUNDS, MOST_MOVES, 3)),
        ),
        action_slots=3,
        reset=reset,
        legal=legal,
        apply=apply,
        observe=observe,
        redeal=redeal,
        entry_type=np.int16,
    )

    def actions(self):
        return {"fold": FOLD, "call": CALL, "raise": RAISE}
