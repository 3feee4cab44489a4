"""What both games share: three ranks, one private card each, and an ante of one chip."""

from collections import Counter
from typing import ClassVar

import numpy as np

from matclash_env import InputError
from matclash_env.protocol import (
    Code,
    Game,
    Pile,
    Seen,
    Single,
    Zone,
    draw,
    fill,
    other,
    pile_type,
    record_type,
    refill,
    rule,
    scratch,
)

CARDS = ("jack", "queen", "king")
RANKS = len(CARDS)
NO_CARD = -1
ANTE = 1


class Ending(Code):
    FOLD = 0
    SHOWDOWN = 1


TABLE = (
    ("cards", np.int8, (2,)),
    ("board", np.int8),
    ("staked", np.int8, (2,)),
    ("pile", pile_type(2 * RANKS)),
)
RULES = record_type(("deck", np.int8, (RANKS,)))


@rule
def reset(s, r):
    refill(s.pile, r.deck)
    s.board = NO_CARD
    for seat in range(2):
        s.cards[seat] = draw(s.pile, s.rng)
        s.staked[seat] = ANTE


@rule
def is_shown_down(s):
    return s.how == Ending.SHOWDOWN


@rule
def redeal(s, r, seat):
    if is_shown_down(s):
        return
    unseen = scratch(RANKS, np.int8)
    for rank in range(RANKS):
        unseen[rank] = r.deck[rank] - (s.cards[seat] == rank) - (s.board == rank)
    refill(s.pile, unseen)
    s.cards[other(seat)] = draw(s.pile, s.rng)


class Poker(Game):
    endings = tuple(ending.label for ending in Ending)
    actions_are_public = True
    zones = (
        Zone(
            "cards",
            Single("cards"),
            owned=True,
            seen_by=lambda s, *_: is_shown_down(s),
            held=True,
            setup="hands",
        ),
        Zone("board", Single("board")),
        Zone("pile", Pile("pile"), seen_by=Seen.NOBODY, setup="draws"),
    )
    copies: ClassVar[int]

    def deck(self):
        return Counter(dict.fromkeys(CARDS, self.copies))

    def write_rules(self, r):
        fill(r, deck=self.copies)

    def view(self, s, seat):
        lists = self.card_lists(s, seat)
        cards = lists["cards"]
        return {
            "hand": cards[seat],
            "showdown": cards[other(seat)] or [],
            "board": lists["board"],
            "staked": s.staked.tolist(),
        }

    def arrange(self, s, setup):
        super().arrange(s, setup)
        if s.to_move != 0 or NO_CARD in s.cards:
            raise InputError("each player holds one card, and player_0 starts")

    def narrate(self, before, slot, after, seats):
        words = f"Player {before.to_move} plays {self.action_names[slot]}."
        if after.board != before.board:
            words += f" The board is a {CARDS[after.board]}."
        if is_shown_down(after):
            words += f" Player 0 shows a {CARDS[after.cards[0]]}, and Player 1 a {CARDS[after.cards[1]]}."
        return words
