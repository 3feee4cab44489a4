"""A small card game with a switch for each fault that the audit must find.

Players take turns to play a card for its points, or to pass. Two passes in a row end the game.
"""

from collections import Counter
from typing import Annotated

import numpy as np

from matclash_env.protocol import (
    Code,
    Core,
    Field,
    Game,
    Section,
    below,
    draw,
    finish,
    other,
    pile_cards,
    pile_type,
    record_type,
    refill,
    rule,
    scratch,
    spell_out,
    state_type,
    whole,
)

CARDS = ("jab", "hook", "uppercut", "feint")
KINDS = PASS = len(CARDS)
JAB, HOOK, UPPERCUT, FEINT = range(KINDS)
COPIES, HAND = 5, 4


class Fault(Code):
    NONE = 0
    LOOP = 1
    """A feint goes back to the hand."""
    TICKING_LOOP = 2
    """So it does here, and a counter makes each position new."""
    LEAKING_OBSERVATION = 3
    LEAKING_VIEW = 4
    LAZY_REDEAL = 5
    LOST_CARD = 6
    NO_MOVE = 7
    OUT_OF_RANGE = 8
    RARE_LEAK = 9
    LEAKING_NARRATION = 10
    THIRD_SEAT = 11
    THIRD_WINNER = 12
    TELLING_REACTION = 13
    """The rival is asked to answer a jab only if they hold a hook."""


@rule
def reset(s, r):
    deck = scratch(KINDS, np.int16)
    deck.fill(COPIES)
    refill(s.pile, deck)
    for seat in range(2):
        for _ in range(HAND):
            s.hands[seat, draw(s.pile, s.rng)] += 1
    s.to_move = below(s.rng, 2)


@rule
def legal(s, r, allowed):
    if r.fault == Fault.NO_MOVE and s.played[UPPERCUT] == 3:
        return
    allowed[PASS] = True
    for card in range(KINDS):
        allowed[card] = s.hands[s.to_move, card] > 0


@rule
def apply(s, r, action):
    seat = s.to_move
    s.to_move = other(seat)
    s.passes = s.passes + 1 if action == PASS else 0
    if action == FEINT and (r.fault == Fault.LOOP or r.fault == Fault.TICKING_LOOP):
        s.ticks += r.fault == Fault.TICKING_LOOP
    elif action != PASS:
        s.hands[seat, action] -= 1
        if not (r.fault == Fault.LOST_CARD and action == HOOK and s.played[JAB] > 0):
            s.played[action] += 1
        s.score[seat] += 1
        if r.fault == Fault.THIRD_SEAT and s.played[HOOK] == 2:
            s.to_move = 2
        if r.fault == Fault.THIRD_WINNER and s.played[HOOK] == 2:
            finish(s, 2, 0)
        if r.fault == Fault.TELLING_REACTION and action == JAB and s.hands[other(seat), HOOK] == 0:
            s.to_move = seat
        s.score[other(seat)] -= action == UPPERCUT
    elif s.passes == 2:
        finish(s, below(s.rng, 2) if s.score[0] == s.score[1] else int(s.score[1] > s.score[0]), 0)


@rule
def observe(s, r, seat, o):
    for card in range(KINDS):
        o.hand[card] = s.hands[seat, card]
    o.lead = s.score[seat] - s.score[other(seat)]
    o.passes = s.passes + 2 * (r.fault == Fault.OUT_OF_RANGE and s.played[HOOK] == 3)
    rarely = r.fault == Fault.RARE_LEAK and s.played[JAB] == 4 and s.played[HOOK] == 0
    o.hunch = (r.fault == Fault.LEAKING_OBSERVATION or rarely) and s.hands[other(seat), UPPERCUT] > 0


@rule
def redeal(s, r, seat):
    rival, unseen = other(seat), scratch(KINDS, np.int16)
    for place in range(s.pile.count):
        unseen[s.pile.cards[place]] += 1
    returned = 0
    for card in range(KINDS):
        unseen[card] += s.hands[rival, card]
        returned += s.hands[rival, card]
    kept = s.hands[rival, JAB] * (r.fault == Fault.LAZY_REDEAL)
    jabs_in_the_pile = (unseen[JAB] - kept) * (r.fault == Fault.LAZY_REDEAL)
    unseen[JAB] -= kept + jabs_in_the_pile
    refill(s.pile, unseen)
    s.hands[rival].fill(0)
    s.hands[rival, JAB] = kept
    for _ in range(returned - kept):
        s.hands[rival, draw(s.pile, s.rng)] += 1
    for _ in range(jabs_in_the_pile):
        s.pile.cards[s.pile.count] = JAB
        s.pile.count += 1


@rule
def lead(s, r):
    return (s.score[0] - s.score[1]) / HAND


class Config(Section):
    fault: Annotated[int, whole(0, len(Fault) - 1)] = 0


class Faulty(Game):
    name = "faulty"
    title = "A game with faults to switch on"
    core = Core(
        "faulty",
        state_type(
            ("hands", np.int8, (2, KINDS)),
            ("played", np.int8, (KINDS,)),
            ("score", np.int8, (2,)),
            ("passes", np.int8),
            ("ticks", np.int32),
            ("pile", pile_type(KINDS * COPIES)),
        ),
        record_type(("fault", np.int8)),
        (
            Field("hand", "my cards", (KINDS,), high=HAND, unit=2),
            Field("lead", "my points less the rival's", low=-4 * HAND, high=4 * HAND, unit=2),
            Field("passes", "passes in a row", high=2),
            Field("hunch", "nothing, unless it leaks"),
        ),
        KINDS + 1,
        reset,
        legal,
        apply,
        observe,
        redeal,
        lead,
    )
    endings = ("points",)
    config_type = Config

    def actions(self):
        return {name: slot for slot, name in enumerate((*CARDS, "pass"))}

    def view(self, s, seat):
        view = {"hand": spell_out(s.hands[seat], CARDS), "score": s.score.tolist()}
        if self.config.fault == Fault.LEAKING_VIEW:
            view["danger"] = int(s.hands[other(seat), HOOK])
        return view

    def narrate(self, before, slot, after, seats):
        words = super().narrate(before, slot, after, seats)
        for seat in range(2):
            if seat in seats or self.config.fault == Fault.LEAKING_NARRATION:
                words += f" Player {seat} has {after.hands[seat, FEINT]} feints."
        return words

    def deck(self):
        return Counter(dict.fromkeys(CARDS, COPIES))

    def places(self, s):
        return {
            **{f"hand {seat}": spell_out(s.hands[seat], CARDS) for seat in range(2)},
            "played": spell_out(s.played, CARDS),
            "pile": [CARDS[card] for card in pile_cards(s.pile)],
        }

    def hidden(self, s, seat):
        places = self.places(s)
        return [{place: places[place] for place in (f"hand {other(seat)}", "pile")}]
